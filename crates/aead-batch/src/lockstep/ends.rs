//! The short last blocks of a group's messages, moved with no branch on their lengths.
//!
//! Lengths in a batch are often random, and each mispredicted branch holds up every lane. So the end
//! of a message is copied whole, and the short block is a window of the copy. On Zen 3, Rocca-S gains
//! 20% on random lengths below 300 bytes.

use aes_round::__internal::{Bytes16, Bytes32, Lanes, OneLane, Word, gather_block, scatter_block};
use aes_round::{array, inline, unroll};
use arrayvec::ArrayVec;

/// For each lane, the block that comes before the short one and then that itself.
///
/// Each copy should come many rounds before its use, since a load that spans stores waits for them.
pub(super) struct Ends<const W: usize, const LANES: usize>(ArrayVec<[[Bytes16; W]; 2], LANES>);

impl<const W: usize, const LANES: usize> Ends<W, LANES> {
    const BLOCK: usize = 16 * W;

    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Copies the last bytes of each input. It must come before any output is written.
    #[inline(always)]
    pub(super) fn read<'a, L: Lanes>(&mut self, lanes: L, input: impl Fn(usize) -> &'a [u8]) {
        for lane in 0..LANES {
            self.0.push([[[0; 16]; W]; 2]);
            let (input, copy) = (input(lane), self.pieces_mut(lane));
            match input.len().checked_sub(Self::BLOCK) {
                Some(start) => unroll!(W / 2, |j| copy[j] = input[start..].as_chunks().0[j]),
                None => unroll!(W / 2, |j| copy[j] = read_short(lanes, input, j)),
            }
        }
    }

    /// The short blocks of inputs with these `lengths`, padded with zeros.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, lanes: L, lengths: &[usize; LANES]) -> [L::Word; W] {
        let start =
            |len: usize| if len < Self::BLOCK { 0 } else { Self::BLOCK - len % Self::BLOCK };
        gather_block(
            lanes,
            inline!(|lane, j| {
                self.0[lane].as_flattened().as_flattened()[start(lengths[lane])..].as_chunks().0[j]
            }),
        )
    }

    /// Takes the short blocks for outputs whose whole blocks are final.
    #[inline(always)]
    pub(super) fn store<T: Word>(&mut self, words: [T; W]) {
        scatter_block(words, inline!(|lane, j, piece| self.pieces_mut(lane)[W / 2 + j] = piece));
    }

    /// Takes the last whole block of a lane's output, which the final copy overlaps.
    #[inline(always)]
    pub(super) fn follow(&mut self, lane: usize, output: &[u8]) {
        if let Some(last) = output.as_chunks::<16>().0.as_chunks::<W>().0.last() {
            self.0[lane][0] = *last;
        }
    }

    /// Writes the short block of a lane to the end of its output.
    #[inline(always)]
    pub(super) fn write<L: Lanes>(&mut self, lanes: L, lane: usize, output: &mut [u8]) {
        let (len, copy) = (output.len(), self.pieces_mut(lane));
        match len.checked_sub(Self::BLOCK) {
            Some(start) => output[start..]
                .copy_from_slice(&copy.as_flattened()[len % Self::BLOCK..][..Self::BLOCK]),
            None => unroll!(W / 2, |j| lanes
                .write_short(&copy[W / 2 + j], output.get_mut(32 * j..).unwrap_or_default())),
        }
    }

    #[inline(always)]
    fn pieces_mut(&mut self, lane: usize) -> &mut [Bytes32] {
        self.0[lane].as_flattened_mut().as_flattened_mut().as_chunks_mut().0
    }
}

/// Piece `j` of less than a block, padded with zeros.
#[inline(always)]
pub(super) fn read_short<L: Lanes>(lanes: L, bytes: &[u8], j: usize) -> Bytes32 {
    let words = lanes.one().splat2(&lanes.read_short(bytes.get(32 * j..).unwrap_or_default()));
    // The pins make whole stores of the pieces, which a load need not wait for.
    lanes.one().store2(array!(|i| words[i].pin()))
}
