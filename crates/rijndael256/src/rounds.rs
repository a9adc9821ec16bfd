//! A wide round as two AES rounds, after a rearrangement that completes their ShiftRows.

use crate::schedule::Schedule;
use aes_round::__internal::{Block, Depth, Lanes, Word, inv_sub_shift, sub_shift, xor};
use aes_round::unroll;
use perm_hash::__internal::Rounds;

/// Rounds in the cipher.
pub const ROUNDS: usize = 14;

/// Bytes that change halves, and then the order within each half.
struct Rearrangement {
    exchanged: Block,
    order: Block,
}

impl Rearrangement {
    /// Row `r` must move left by `wide[r]` of eight columns, and the AES round will move it by
    /// `narrow[r]` of four.
    const fn new(wide: [usize; 4], narrow: [usize; 4]) -> Self {
        let (mut exchanged, mut order, mut i) = ([0; 16], [0; 16], 0);
        while i < 16 {
            let row = i % 4;
            let source = (i + 4 * wide[row]) % 32;
            order[(i + 4 * narrow[row]) % 16] = source as u8 % 16;
            exchanged[source % 16] = if source < 16 { 0 } else { 0xff };
            i += 1;
        }
        Self { exchanged, order }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply<W: Word>(&self, [a, b]: [W; 2]) -> [W; 2] {
        [
            a.blend(b, &self.exchanged).shuffle(&self.order),
            b.blend(a, &self.exchanged).shuffle(&self.order),
        ]
    }
}

const FORWARD: Rearrangement = Rearrangement::new([0, 1, 3, 4], [0, 1, 2, 3]);
const INVERSE: Rearrangement = Rearrangement::new([0, 7, 5, 4], [0, 3, 2, 1]);

/// Round `r` of encryption, counting from 1.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn round<W: Word>(r: usize, state: [W; 2], key: [W; 2]) -> [W; 2] {
    let [a, b] = sub_shift(FORWARD.apply(state));
    if r < ROUNDS { [a.mix_xor(key[0]), b.mix_xor(key[1])] } else { [a.xor(key[0]), b.xor(key[1])] }
}

impl Rounds<2> for &Schedule {
    const ROUNDS: usize = ROUNDS;
    const PASSES: usize = 1;
    const DEPTH: Depth = Depth { of_16: 4, of_32: 6 };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round<L: Lanes>(self, lanes: L, r: usize, mut state: [L::Word; 2]) -> [L::Word; 2] {
        if r == 0 {
            state = xor(state, lanes.splat2(&self.forward[0]));
        }
        round(r + 1, state, lanes.splat2(&self.forward[r + 1]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inverse<L: Lanes>(self, lanes: L, state: [L::Word; 2]) -> [L::Word; 2] {
        let mut state = xor(state, lanes.splat2(&self.inverse[0]));
        unroll!(lanes, ROUNDS, |r| {
            let ([a, b], key) =
                (inv_sub_shift(INVERSE.apply(state)), lanes.splat2(&self.inverse[r + 1]));
            state = if r + 1 < ROUNDS {
                [a.mix_xor(key[0]), b.mix_xor(key[1])]
            } else {
                [a.xor(key[0]), b.xor(key[1])]
            };
        });
        state
    }
}
