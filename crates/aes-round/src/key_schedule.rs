//! The key expansion of FIPS 197, arranged so that a step waits for one round and nothing else.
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

use crate::lanes::{Block, Lanes, Word, columns};
use crate::round::{SubShifted, sub_shift};

/// Rcon for as many rounds as Rijndael has.
pub const RCON: [u8; 14] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d];

/// An expansion under way. Its blocks must be asked for in order, from block `K`.
///
/// A step comes in two parts, so that its S-boxes can share a [`sub_shift`] with those of the
/// round that needs the key.
#[derive(Clone, Copy, Debug)]
pub struct KeySchedule<W, const K: usize> {
    // The latest of each, with term `i` at `[i / K % rows][i % K]`.
    b: [[W; K]; 4],
    a: [W; K],
    u: [[W; K]; 2],
}

impl<W: Word, const K: usize> KeySchedule<W, K> {
    /// Solves for the terms before block `K`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(key: [W; K]) -> Self {
        let (mut b, mut u) = ([key; 4], [key; 2]);
        for (j, &k) in key.iter().enumerate() {
            let p = k ^ k.shuffle(&const { columns([1, 4, 3, 4]) });
            // The columns are now `a[j - 3K]`, `a[j - 2K]`, `a[j - K]` and `a[j]`.
            let q = p ^ p.shuffle(&const { columns([2, 3, 4, 4]) });
            b[0][j] = k.shuffle(&const { spread(3, 0) });
            b[1][j] = q.shuffle(&const { spread(0, 3) });
            b[2][j] = q.shuffle(&const { spread(1, 2) });
            b[3][j] = p.shuffle(&const { spread(2, 1) });
            u[0][j] = k.shuffle(&const { columns([2, 3, 4, 4]) });
            u[1][j] = u[0][j] ^ k.shuffle(&const { columns([1, 2, 4, 4]) });
        }
        Self { b, a: b[0], u }
    }

    /// What goes through the S-box for block `i`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn input(&self, i: usize) -> W {
        self.b[(i - 1) / K % 4][(i - 1) % K]
    }

    /// Block `i`, from `S` of its [`input`](Self::input).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn output<L: Lanes<Word = W>>(&mut self, lanes: L, i: usize, s: SubShifted<W>) -> W {
        const ROT_WORDS: &[Block; 4] = &[spread(0, 0), spread(0, 1), spread(0, 2), spread(0, 3)];
        const EVEN_COLUMNS: &Block = &0xffffffff_00000000_ffffffff_u128.to_le_bytes();
        const FIRST_HALF: &Block = &(u128::MAX >> 64).to_le_bytes();

        let (t, j) = (i / K, i % K);
        let rcon = if j == 0 { u32::from(RCON[t - 1]) << (8 * (t % 4)) } else { 0 };
        let rcon = lanes.splat(&(u128::from(rcon) * 0x1_00000001_00000001_00000001).to_le_bytes());
        let older = self.b[t % 4][j];
        // In the first step `older` is late, and an XOR is quicker than a key operand.
        let b = if i == K { s.xor(rcon) ^ older } else { s.xor(older ^ rcon) };
        let a = b.shuffle(&ROT_WORDS[t % 4]);
        let u = a ^ (self.a[j] & lanes.splat(EVEN_COLUMNS));
        let block = u ^ (self.u[t % 2][j] & lanes.splat(FIRST_HALF));
        (self.b[t % 4][j], self.a[j], self.u[t % 2][j]) = (b, a, u);
        block
    }

    /// Block `i`, in one call.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn block<L: Lanes<Word = W>>(&mut self, lanes: L, i: usize) -> W {
        self.output(lanes, i, sub_shift([self.input(i)])[0])
    }
}

/// The indices that copy a column to all four, after RotWord so many times.
const fn spread(column: u8, rotations: u8) -> Block {
    let (mut indices, mut i) = ([0; 16], 0);
    while i < 16 {
        indices[i] = 4 * column + (i as u8 + rotations) % 4;
        i += 1;
    }
    indices
}
