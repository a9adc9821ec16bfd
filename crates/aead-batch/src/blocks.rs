//! Moving whole blocks between memory and the lanes. A block is what a cipher takes in one step:
//! `W` words of 16 bytes, which move in pieces of 32.

use aead::array::Array;
use aead::consts::U32;
use aead::inout::InOutBuf;
use aes_round::__internal::{Lanes, gather_block, halves, scatter_block};
use aes_round::{array, inline};
use core::ops::Range;

/// Whole blocks in memory, equally many for each lane.
pub trait Blocks<L: Lanes, const W: usize> {
    /// Whether each access checks a length, so that an unrolled loop would only be larger.
    const IS_CHECKED: bool = false;

    /// How many each lane has.
    fn count(&self) -> usize;
    /// Leaves out the first `count`.
    fn skip(&mut self, count: usize);
    /// Reads a block of the input.
    fn load(&self, lanes: L, index: usize) -> [L::Word; W];
    /// Writes a block of the output. Blocks must be written in order.
    fn store(&mut self, index: usize, words: [L::Word; W]);
}

/// The pieces of each lane, in one buffer or two.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct SideBySide<'a, const LANES: usize>(pub [InOutBuf<'a, 'a, Array<u8, U32>>; LANES]);

impl<'a, const LANES: usize> SideBySide<'a, LANES> {
    /// The first `len` bytes of each message.
    #[inline(always)]
    pub(crate) fn first(messages: &'a mut [InOutBuf<'_, '_, u8>; LANES], len: usize) -> Self {
        let mut all = Self(core::array::from_fn(|_| (&mut [][..]).into()));
        for (pieces, message) in all.0.iter_mut().zip(messages) {
            *pieces = message.reborrow().split_at(len).0.into_chunks().0;
        }
        all
    }
}

impl<L: Lanes, const W: usize, const LANES: usize> Blocks<L, W> for SideBySide<'_, LANES> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.0[0].len() / (W / 2)
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        // Cutting every lane to one length spares a loop its bounds checks.
        let len = self.0[0].len();
        for lane in &mut self.0 {
            let pieces = core::mem::replace(lane, (&mut [][..]).into());
            *lane = pieces.split_at(len).0.split_at(count * W / 2).1;
            L::prefetch(lane.get_out());
        }
    }

    #[inline(always)]
    fn load(&self, lanes: L, index: usize) -> [L::Word; W] {
        if const { L::COUNT == 1 } {
            // By reference, since a microcontroller would call `memcpy` for each piece.
            let pieces = &self.0[0].get_in()[W / 2 * index..];
            return array!(|i| lanes.splat(halves(&pieces[i / 2].0)[i % 2]));
        }
        gather_block(lanes, inline!(|lane, j| self.0[lane].get_in()[W / 2 * index + j].0))
    }

    #[inline(always)]
    fn store(&mut self, index: usize, words: [L::Word; W]) {
        scatter_block(
            words,
            inline!(|lane, j, piece| self.0[lane].get_out()[W / 2 * index + j].0 = piece),
        );
    }
}

/// Some `blocks` of messages that may end before them. Those read as zeros, and are not written.
pub(crate) struct Ragged<'a, 'm, const LANES: usize> {
    pub(crate) messages: &'a mut [InOutBuf<'m, 'm, u8>; LANES],
    pub(crate) blocks: Range<usize>,
}

impl<L: Lanes, const W: usize, const LANES: usize> Blocks<L, W> for Ragged<'_, '_, LANES> {
    const IS_CHECKED: bool = true;

    #[inline(always)]
    fn count(&self) -> usize {
        self.blocks.end - self.blocks.start
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.blocks.start += count;
    }

    #[inline(always)]
    fn load(&self, lanes: L, index: usize) -> [L::Word; W] {
        gather_block(
            lanes,
            inline!(|lane, j| {
                let blocks = self.messages[lane].get_in().as_chunks::<16>().0.as_chunks().0;
                let block = blocks.get(self.blocks.start + index).unwrap_or(&[[0; 16]; W]);
                block.as_flattened().as_chunks().0[j]
            }),
        )
    }

    #[inline(always)]
    fn store(&mut self, index: usize, words: [L::Word; W]) {
        scatter_block(
            words,
            inline!(|lane, j, piece| {
                let blocks =
                    self.messages[lane].get_out().as_chunks_mut::<16>().0.as_chunks_mut::<W>().0;
                if let Some(block) = blocks.get_mut(self.blocks.start + index) {
                    block.as_flattened_mut().as_chunks_mut().0[j] = piece;
                }
            }),
        );
    }
}
