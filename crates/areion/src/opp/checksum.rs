//! The XOR of blocks that arrive in any number of lanes.

use aes_round::__internal::{Block, OneLane, Word};
use aes_round::{array, unroll};

/// Partial sums of each of `W` words, so that nothing moves between lanes before the end.
pub(super) struct Checksum<const W: usize>([[Block; 4]; W]);

impl<const W: usize> Checksum<W> {
    pub(super) const ZERO: Self = Self([[[0; 16]; 4]; W]);

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn xor_lanes<T: Word>(&mut self, words: [T; W]) {
        unroll!(W, |i| words[i].add_to(&mut self.0[i]));
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to_words<L: OneLane>(&self, lanes: L) -> [L::Word; W] {
        array!(|i| {
            let [a, b, c, d] = &self.0[i];
            lanes.splat(a) ^ lanes.splat(b) ^ lanes.splat(c) ^ lanes.splat(d)
        })
    }
}
