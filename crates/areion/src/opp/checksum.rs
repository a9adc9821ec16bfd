//! The XOR of blocks that arrive in any number of lanes.

use aes_round::__internal::{Block, OneLane, Word};

/// Partial sums of each of `W` words, so that nothing moves between lanes before the end.
pub(super) struct Checksum<const W: usize>([[Block; 4]; W]);

impl<const W: usize> Checksum<W> {
    pub(super) const ZERO: Self = Self([[[0; 16]; 4]; W]);

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn xor_lanes<T: Word>(&mut self, words: [T; W]) {
        for i in 0..W {
            words[i].add_to(&mut self.0[i]);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn to_words<L: OneLane>(&self, lanes: L) -> [L::Word; W] {
        let mut words = [lanes.zero(); W];
        for i in 0..W {
            for block in &self.0[i] {
                words[i] = words[i] ^ lanes.splat(block);
            }
        }
        words
    }
}
