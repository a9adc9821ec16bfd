//! The key expansion of FIPS 197, rearranged so that the latency of a step is that of one AES round.
//!
//! Let `a[i]` be the last column of block `i` of the expansion, for a key of `K` blocks. Then
//!
//! - `a[i] = a[i - 4K] ^ SubWord(a[i - 1])`, with RotWord and Rcon where `K` divides `i`;
//! - `u[i] = (a[i] ^ a[i - K], a[i], a[i] ^ a[i - K], a[i])`;
//! - block `i` is `u[i]`, with the first half of `u[i - 2K]` added to its first half.
//!
//! With `a[i]` in all four columns, ShiftRows does nothing and a last round is SubWord. That works
//! on every backend and in every lane, which `AESKEYGENASSIST` does not. RotWord commutes with it,
//! and four make the identity, so the chain runs on `b[i]`: `a[i]` with `i / K` RotWords undone.

use crate::array;
use crate::bytes::Bytes16;
use crate::lanes::Lanes;
use crate::round::{SubShifted, sub_shift};
use crate::word::{Word, columns};

/// Rcon for as many rounds as Rijndael has.
pub const RCON: [u8; 14] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d];

/// A key expansion in progress. Its blocks must be requested in order, starting with block `K`.
///
/// A step comes in two parts, so that its S-boxes can share a [`sub_shift`] with those of the
/// round that needs the key.
#[derive(Clone, Copy, Debug)]
pub enum KeySchedule<W, const K: usize> {
    /// The terms `a` and `u` of the module's formulas, for each block of the key.
    Quick([Terms<W>; K]),
    /// The latest blocks, as in FIPS 197. This form has a longer dependency chain, but needs a seventh of the
    /// registers.
    Small([W; K]),
}

/// The most recent terms, of every `K`th index. Term `i` is stored at `i / K`, modulo the length of its array.
#[derive(Clone, Copy, Debug)]
pub struct Terms<W> {
    b: [W; 4],
    a: W,
    u: [W; 2],
}

impl<W: Word> Terms<W> {
    /// Solves for the terms that lead to a block of the key.
    #[inline(always)]
    fn before(k: W) -> Self {
        let p = k ^ k.shuffle(&const { columns([1, 4, 3, 4]) });
        // The columns are now the last four `a`, oldest first.
        let q = p ^ p.shuffle(&const { columns([2, 3, 4, 4]) });
        let b = [
            k.shuffle(&const { spread(3, 0) }),
            q.shuffle(&const { spread(0, 3) }),
            q.shuffle(&const { spread(1, 2) }),
            p.shuffle(&const { spread(2, 1) }),
        ];
        let u = k.shuffle(&const { columns([2, 3, 4, 4]) });
        Self { b, a: b[0], u: [u, u ^ k.shuffle(&const { columns([1, 2, 4, 4]) })] }
    }
}

impl<W: Word, const K: usize> KeySchedule<W, K> {
    /// The schedules of `KEYS` keys, which lie in the first lanes of `key`.
    ///
    /// The schedules use the `Quick` form if the backend has enough registers for it.
    #[inline(always)]
    pub fn new<L: Lanes<Word = W>, const KEYS: usize>(key: [W; K]) -> Self {
        const { assert!(K == 1 || K == 2) };
        if const { KEYS / L::TUNING.lanes <= L::TUNING.quick_key_schedules } {
            Self::Quick(array!(|j| Terms::before(key[j])))
        } else {
            Self::Small(key)
        }
    }

    /// What goes through the S-box for block `i`.
    #[inline(always)]
    pub fn input(&self, i: usize) -> W {
        const LAST: &[Bytes16; 2] = &[spread(3, 0), spread(3, 1)];
        let (t, j) = ((i - 1) / K, (i - 1) % K);
        match self {
            Self::Quick(terms) => terms[j].b[t % 4],
            Self::Small(blocks) => blocks[j].shuffle(&LAST[usize::from(j == K - 1)]),
        }
    }

    /// Block `i`, from `S` of its [`input`](Self::input).
    #[inline(always)]
    pub fn output<L: Lanes<Word = W>>(&mut self, lanes: L, i: usize, s: SubShifted<W>) -> W {
        const ROT_WORDS: &[Bytes16; 4] = &[spread(0, 0), spread(0, 1), spread(0, 2), spread(0, 3)];
        const EVEN_COLUMNS: &Bytes16 = &0xffffffff_00000000_ffffffff_u128.to_le_bytes();
        const FIRST_HALF: &Bytes16 = &(u128::MAX >> 64).to_le_bytes();

        let (t, j) = (i / K, i % K);
        let rcon =
            if j == 0 { u128::from(RCON[t - 1]) * 0x1_00000001_00000001_00000001 } else { 0 };
        match self {
            Self::Quick(terms) => {
                let Terms { b, a, u } = &mut terms[j];
                let (older, rcon) = (b[t % 4], lanes.splat(&(rcon << (8 * (t % 4))).to_le_bytes()));
                // In the first step `older` is the last operand to be ready, and an XOR has less latency than
                // the round's key operand.
                b[t % 4] = if i == K { s.xor(rcon) ^ older } else { s.xor(older ^ rcon) };
                let (old_a, old_u) = (*a & lanes.splat(EVEN_COLUMNS), u[t % 2]);
                *a = b[t % 4].shuffle(&ROT_WORDS[t % 4]);
                u[t % 2] = *a ^ old_a;
                u[t % 2] ^ (old_u & lanes.splat(FIRST_HALF))
            }
            Self::Small(blocks) => {
                // Each column becomes the sum of itself and those before it.
                let sums = blocks[j] ^ blocks[j].shuffle(&const { columns([4, 0, 1, 2]) });
                let sums = sums ^ sums.shuffle(&const { columns([4, 4, 0, 1]) });
                let rcon = lanes.splat(&rcon.to_le_bytes());
                // In a longer key the sums are ready a step early, so the round can add them.
                blocks[j] = if K > 1 { s.xor(sums ^ rcon) } else { sums ^ s.xor(rcon) };
                blocks[j]
            }
        }
    }
}

impl<W: Word> KeySchedule<W, 2> {
    /// Round key `r` of Rijndael-256, which is the next two blocks.
    #[inline(always)]
    pub fn round_key<L: Lanes<Word = W>>(&mut self, lanes: L, r: usize) -> [W; 2] {
        let low = self.output(lanes, 2 * r, sub_shift([self.input(2 * r)])[0]);
        [low, self.output(lanes, 2 * r + 1, sub_shift([self.input(2 * r + 1)])[0])]
    }
}

/// The shuffle indices that broadcast a column to all four, after applying RotWord `rotations` times.
const fn spread(column: u8, rotations: u8) -> Bytes16 {
    let (mut indices, mut i) = ([0; 16], 0);
    while i < 16 {
        indices[i] = 4 * column + (i as u8 + rotations) % 4;
        i += 1;
    }
    indices
}
