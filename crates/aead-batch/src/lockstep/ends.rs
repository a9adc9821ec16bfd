//! The short last blocks of a group's messages, moved with no branch on their lengths.
//!
//! Lengths in a batch are often random, and each mispredicted branch stalls every lane. A backend with byte
//! masks moves exactly the short block. The other backends copy a fixed number of bytes from the end of each
//! message, and read the short block from an offset in that copy. On Zen 3, Rocca-S gains 20% from this on
//! random lengths below 300 bytes.

use aead::inout::InOutBuf;
use aes_round::__internal::{
    Bytes16, Bytes32, Lanes, gather_block, gather_short, scatter_block, short_piece,
};
use aes_round::{inline, unroll};
use arrayvec::ArrayVec;

type Messages<'a, const LANES: usize> = [InOutBuf<'a, 'a, u8>; LANES];

/// For each lane, a copy of the last whole block and of the short block after it.
///
/// Each copy should be made many rounds before its use, since a load that spans several stores cannot be
/// forwarded.
pub(crate) struct Ends<const W: usize, const LANES: usize>(ArrayVec<[[Bytes16; W]; 2], LANES>);

impl<const W: usize, const LANES: usize> Ends<W, LANES> {
    const BLOCK: usize = 16 * W;

    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Copies the last bytes of each input. It must come before any output is written.
    #[inline(always)]
    pub(super) fn read<L: Lanes>(&mut self, lanes: L, messages: &Messages<'_, LANES>) {
        if const { !L::TUNING.has_masks } {
            for lane in 0..LANES {
                self.0.push([[[0; 16]; W]; 2]);
                let (input, copy) = (messages[lane].get_in(), self.pieces_mut(lane));
                match input.len().checked_sub(Self::BLOCK) {
                    Some(start) => unroll!(W / 2, |j| copy[j] = input[start..].as_chunks().0[j]),
                    None => unroll!(W / 2, |j| copy[j] = short_piece(lanes, input, j)),
                }
            }
        }
    }

    /// The short blocks of the inputs, padded with zeros.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, lanes: L, messages: &Messages<'_, LANES>) -> [L::Word; W] {
        if const { L::TUNING.has_masks } {
            return gather_short(lanes, inline!(|lane| messages[lane].get_in()));
        }
        let start =
            |len: usize| if len < Self::BLOCK { 0 } else { Self::BLOCK - len % Self::BLOCK };
        gather_block(
            lanes,
            inline!(|lane, j| {
                let copy = self.0[lane].as_flattened().as_flattened();
                copy[start(messages[lane].len())..].as_chunks().0[j]
            }),
        )
    }

    /// Receives the short output blocks. All whole blocks must have been written already.
    #[inline(always)]
    pub(super) fn store<L: Lanes>(
        &mut self,
        lanes: L,
        words: [L::Word; W],
        messages: &mut Messages<'_, LANES>,
    ) {
        if const { L::TUNING.has_masks } {
            return scatter_block(
                words,
                inline!(|lane, j, piece| {
                    let output = messages[lane].get_out();
                    let start = output.len() / Self::BLOCK * Self::BLOCK + 32 * j;
                    lanes.write_short(&piece, output.get_mut(start..).unwrap_or_default());
                }),
            );
        }
        scatter_block(words, inline!(|lane, j, piece| self.pieces_mut(lane)[W / 2 + j] = piece));
        // The final copy overlaps the last whole block of the output.
        for lane in 0..LANES {
            let blocks = messages[lane].get_out().as_chunks::<16>().0.as_chunks::<W>().0;
            if let Some(last) = blocks.last() {
                self.0[lane][0] = *last;
            }
        }
    }

    /// Writes the short block of a lane to the end of its output, unless `store` has done so.
    #[inline(always)]
    pub(super) fn write<L: Lanes>(&mut self, lanes: L, lane: usize, output: &mut [u8]) {
        if const { !L::TUNING.has_masks } {
            let (len, copy) = (output.len(), self.pieces_mut(lane));
            match len.checked_sub(Self::BLOCK) {
                Some(start) => output[start..]
                    .copy_from_slice(&copy.as_flattened()[len % Self::BLOCK..][..Self::BLOCK]),
                None => unroll!(W / 2, |j| lanes
                    .write_short(&copy[W / 2 + j], output.get_mut(32 * j..).unwrap_or_default())),
            }
        }
    }

    #[inline(always)]
    fn pieces_mut(&mut self, lane: usize) -> &mut [Bytes32] {
        self.0[lane].as_flattened_mut().as_flattened_mut().as_chunks_mut().0
    }
}
