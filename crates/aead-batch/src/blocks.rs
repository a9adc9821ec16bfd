//! Moving whole blocks between memory and the lanes. A block is what a cipher takes in one step:
//! `W` words of 16 bytes, which move in pieces of 32.

use aes_round::__internal::{Lanes, SideBySide, gather_block, halves, scatter_block};
use aes_round::{array, inline, unroll};

/// Whole blocks in memory, the same number for each lane.
pub trait Blocks<L: Lanes, const W: usize> {
    /// How many each lane has.
    fn count(&self) -> usize;
    /// Leaves out the first `count`.
    fn skip(&mut self, count: usize);
    /// Reads a block of the input.
    fn load(&self, lanes: L, index: usize) -> [L::Word; W];
    /// Writes a block of the output. Blocks must be written in order.
    fn store(&mut self, index: usize, words: [L::Word; W]);
    /// Prefetches the cache line that lies `ahead` bytes into each output.
    #[inline(always)]
    fn prefetch(&self, _ahead: usize) {}
}

impl<L: Lanes, const W: usize, const LANES: usize> Blocks<L, W> for SideBySide<'_, LANES> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.count() / (W / 2)
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.skip(count * W / 2);
    }

    #[inline(always)]
    fn load(&self, lanes: L, index: usize) -> [L::Word; W] {
        if const { L::COUNT == 1 } {
            // By reference, since a microcontroller would call `memcpy` for each piece.
            return array!(|i| lanes.splat(halves(self.input(0, W / 2 * index + i / 2))[i % 2]));
        }
        gather_block(lanes, inline!(|lane, j| *self.input(lane, W / 2 * index + j)))
    }

    #[inline(always)]
    fn store(&mut self, index: usize, words: [L::Word; W]) {
        scatter_block(words, inline!(|lane, j, piece| self.write(lane, W / 2 * index + j, piece)));
    }

    #[inline(always)]
    fn prefetch(&self, ahead: usize) {
        unroll!(L::TUNING.lanes, |lane| L::prefetch(self.next_output(lane).wrapping_add(ahead)));
    }
}
