//! Packed states: all the blocks of a state lie in one register, as they do in memory.
//!
//! In the usual layout a register holds one word of each of several states, and moving bytes between words takes
//! many shuffles. In this layout it takes one [`Word::permute`], if the backend has
//! [`cheap_permutes`](crate::tuning::Tuning::cheap_permutes).

use crate::bytes::Bytes16;
use crate::inline;
use crate::lanes::Lanes;
use crate::word::Word;

/// The number of blocks in a register that holds packed states.
pub const PACKED_BLOCKS: usize = 4;

/// `blocks[i]` in lane `i`.
#[inline(always)]
pub fn load<L: Lanes>(lanes: L, blocks: &[Bytes16]) -> L::Word {
    let blocks = &blocks[..L::COUNT];
    lanes.gather(inline!(|lane| blocks[lane]))
}

/// A word that repeats the first `count` blocks across its lanes.
#[inline(always)]
pub fn repeat<L: Lanes>(lanes: L, count: usize, blocks: &[Bytes16]) -> L::Word {
    let blocks = &blocks[..count];
    lanes.gather(inline!(|lane| blocks[lane % count]))
}

/// Fills `blocks` from the first lanes.
#[inline(always)]
pub fn store<T: Word>(word: T, blocks: &mut [Bytes16]) {
    if const { T::LANES > 1 } && blocks.len() == T::LANES {
        // The compiler does not always merge the stores of single lanes into one.
        T::scatter_adjacent([word], blocks);
    } else if const { T::LANES > 2 } && blocks.len() == 2 {
        blocks.as_flattened_mut().as_chunks_mut().0[0] = word.first_piece();
    } else {
        word.scatter(inline!(|lane, block| if let Some(place) = blocks.get_mut(lane) {
            *place = block;
        }));
    }
}
