//! The key schedule: that of AES with the same size of key, continued to 15 round keys of 32 bytes.

use crate::layout::split;
use crate::rounds::{ROUND_KEYS, ROUNDS, packed_round, split_round};
use aes_round::__internal::{
    Backend, Bytes32, Kernel, KeySchedule, Lanes, OneLane, Word, columns, repeat, sub_shift, wipe,
};
use perm_hash::__internal::Rounds;

/// The round keys of both directions, each split and in the order of use.
#[derive(Clone)]
pub(crate) struct Schedule {
    forward: [Bytes32; ROUND_KEYS],
    inverse: [Bytes32; ROUND_KEYS],
}

impl Schedule {
    /// The key has 16, 24 or 32 bytes.
    #[inline]
    pub(crate) fn new<const N: usize>(backend: Backend, key: &[u8; N]) -> Self {
        let mut schedule = Self { forward: [[0; 32]; ROUND_KEYS], inverse: [[0; 32]; ROUND_KEYS] };
        schedule.forward[0][..N].copy_from_slice(key);
        if N == 32 {
            schedule.expand_long(backend)
        } else {
            schedule.expand_short(backend, N / 4)
        }
        schedule
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn expand_long(&mut self, backend: Backend) {
        backend.run(ExpandLong(self));
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn expand_short(&mut self, backend: Backend, nk: usize) {
        backend.run(ExpandShort { schedule: self, nk });
    }

    #[inline(always)]
    fn set<L: OneLane>(&mut self, lanes: L, r: usize, key: [L::Word; 2]) {
        let [even, odd] = split(key);
        self.forward[r] = lanes.store2([even, odd]);
        // Decryption adds its inner keys after InvMixColumns.
        let inner = (1..ROUNDS).contains(&r);
        self.inverse[ROUNDS - r] =
            lanes.store2(if inner { [even.inv_mix(), odd.inv_mix()] } else { [even, odd] });
    }
}

impl Rounds<2> for &Schedule {
    const ROUNDS: usize = ROUND_KEYS;
    const PASSES: usize = 1;
    const LIVE_WORDS: usize = 3;
    const HAS_PACKED_FORM: bool = true;

    #[inline(always)]
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, false>(lanes, r, state, lanes.splat2(&self.forward[r]))
    }

    #[inline(always)]
    fn inverse_round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, true>(lanes, r, state, lanes.splat2(&self.inverse[r]))
    }

    #[inline(always)]
    fn packed_round<L: Lanes, const INVERSE: bool>(
        self,
        lanes: L,
        r: usize,
        x: L::Word,
    ) -> L::Word {
        let keys = if INVERSE { &self.inverse } else { &self.forward };
        packed_round::<_, INVERSE>(r, x, repeat(lanes, 2, keys[r].as_chunks().0))
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        wipe(self.forward.as_flattened_mut());
        wipe(self.inverse.as_flattened_mut());
    }
}

/// A key of 32 bytes is a round key, so it expands in whole words.
struct ExpandLong<'a>(&'a mut Schedule);

impl Kernel for ExpandLong<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let lanes = lanes.one();
        let mut key = lanes.splat2(&self.0.forward[0]);
        let mut schedule = KeySchedule::new::<L::One, 1>(key);
        for r in 0..ROUND_KEYS {
            if r > 0 {
                key = schedule.round_key(lanes, r);
            }
            self.0.set(lanes, r, key);
        }
    }
}

/// The expansion of FIPS 197, one column at a time, for a key of `nk` columns.
struct ExpandShort<'a> {
    schedule: &'a mut Schedule,
    nk: usize,
}

impl Kernel for ExpandShort<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (lanes, Self { schedule, nk }) = (lanes.one(), self);
        let (w, mut rcon) = (schedule.forward.as_flattened_mut().as_chunks_mut::<4>().0, 1_u8);
        for i in nk..w.len() {
            let mut temp = u32::from_le_bytes(w[i - 1]);
            if i % nk == 0 {
                // With the same column in all four places, ShiftRows does nothing.
                let column = lanes.splat(&u128::from(temp).to_le_bytes());
                let s =
                    sub_shift([column.shuffle(&const { columns([0; 4]) })])[0].xor(lanes.zero());
                temp =
                    (u128::from_le_bytes(lanes.store(s)) as u32).rotate_right(8) ^ u32::from(rcon);
                rcon = rcon << 1 ^ if rcon < 0x80 { 0 } else { 0x1b };
            }
            w[i] = (u32::from_le_bytes(w[i - nk]) ^ temp).to_le_bytes();
        }
        for r in 0..ROUND_KEYS {
            schedule.set(lanes, r, lanes.splat2(&schedule.forward[r]));
        }
    }
}
