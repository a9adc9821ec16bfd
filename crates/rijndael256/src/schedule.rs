//! The key schedule: that of AES-256, continued to 15 round keys of 32 bytes.

use crate::layout::split;
use crate::rounds::{ROUND_KEYS, ROUNDS, split_round};
use aes_round::__internal::{Backend, Chunk, Kernel, KeySchedule, Lanes, OneLane, Word};
use perm_hash::__internal::Rounds;

/// The round keys of both directions, each split and in the order of use.
#[derive(Clone)]
pub(crate) struct Schedule {
    forward: [Chunk; ROUND_KEYS],
    inverse: [Chunk; ROUND_KEYS],
}

impl Schedule {
    #[cfg_attr(lazy_kernels, inline)]
    pub(crate) fn new(backend: Backend, key: &Chunk) -> Self {
        let mut schedule = Self { forward: [*key; ROUND_KEYS], inverse: [*key; ROUND_KEYS] };
        backend.run(Expand(&mut schedule));
        schedule
    }
}

impl Rounds<2> for &Schedule {
    const ROUNDS: usize = ROUND_KEYS;
    const PASSES: usize = 1;
    const LIVE_WORDS: usize = 3;

    #[cfg_attr(optimized, inline(always))]
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, false>(lanes, r, state, lanes.splat2(&self.forward[r]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn inverse_round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, true>(lanes, r, state, lanes.splat2(&self.inverse[r]))
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        for keys in [&mut self.forward, &mut self.inverse] {
            cipher::zeroize::Zeroize::zeroize(keys);
        }
    }
}

struct Expand<'a>(&'a mut Schedule);

impl Kernel for Expand<'_> {
    type Output = ();

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(self, lanes: L) {
        let lanes = lanes.one();
        let mut key = lanes.splat2(&self.0.forward[0]);
        let mut schedule = KeySchedule::new::<L::One, 1>(key);
        for r in 0..ROUND_KEYS {
            if r > 0 {
                key = schedule.round_key(lanes, r);
            }
            let [even, odd] = split(key);
            self.0.forward[r] = lanes.store2([even, odd]);
            // Decryption adds its inner keys after InvMixColumns.
            let inner = (1..ROUNDS).contains(&r);
            self.0.inverse[ROUNDS - r] =
                lanes.store2(if inner { [even.inv_mix(), odd.inv_mix()] } else { [even, odd] });
        }
    }
}
