//! The XOR of blocks that arrive in any number of lanes.

use aes_round::__internal::{Bytes16, Lanes, Word};
use aes_round::{array, unroll};

/// Partial sums of each of `W` words, so that nothing moves between lanes before the end.
pub(super) struct Checksum<const W: usize>([[Bytes16; 4]; W]);

impl<const W: usize> Checksum<W> {
    pub(super) const ZERO: Self = Self([[[0; 16]; 4]; W]);

    #[inline(always)]
    pub(super) fn xor_lanes<T: Word>(&mut self, words: [T; W]) {
        unroll!(W, |i| words[i].add_to(&mut self.0[i]));
    }

    /// The total, if no register wider than that of `lanes` has added to it.
    #[inline(always)]
    pub(super) fn to_words<L: Lanes>(&self, lanes: L) -> [<L::One as Lanes>::Word; W] {
        array!(|i| {
            let mut total = lanes.one().splat(&self.0[i][0]);
            unroll!(L::COUNT - 1, |lane| total = total ^ lanes.one().splat(&self.0[i][lane + 1]));
            total
        })
    }
}
