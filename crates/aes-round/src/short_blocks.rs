//! Gathering the short last block of each lane's string.

use crate::bytes::{Bytes16, Bytes32};
use crate::lanes::{Lanes, OneLane, gather_block};
use crate::word::Word;
use crate::{array, inline, unroll};

/// The most lanes in a group, on a backend without masks.
const MAX_LANES: usize = 8;

/// The bytes that follow the last whole block of `W` words in each lane's `bytes`, padded with zeros.
#[inline(always)]
pub fn gather_short<'a, L: Lanes, const W: usize>(
    lanes: L,
    bytes: impl Fn(usize) -> &'a [u8],
) -> [L::Word; W] {
    let short = |lane: usize| &bytes(lane)[bytes(lane).len() / (16 * W) * (16 * W)..];
    if const { L::TUNING.has_masks } {
        return gather_block(
            lanes,
            inline!(|lane, j| lanes.read_short(short(lane).get(32 * j..).unwrap_or_default())),
        );
    }
    const { assert!(L::TUNING.has_masks || L::COUNT <= MAX_LANES) };
    // One loop over the lanes takes less code than a short read for each.
    let mut padded: [[Bytes16; W]; MAX_LANES] = [[[0; 16]; W]; _];
    for (lane, block) in padded[..L::COUNT].iter_mut().enumerate() {
        unroll!(W / 2, |j| block.as_flattened_mut().as_chunks_mut().0[j] =
            short_piece(lanes, short(lane), j));
    }
    gather_block(lanes, inline!(|lane, j| padded[lane].as_flattened().as_chunks().0[j]))
}

/// Piece `j` of `bytes`, which is shorter than a block, padded with zeros.
#[inline(always)]
pub fn short_piece<L: Lanes>(lanes: L, bytes: &[u8], j: usize) -> Bytes32 {
    let words = lanes.one().splat2(&lanes.read_short(bytes.get(32 * j..).unwrap_or_default()));
    // The pins make the compiler store each piece whole, so that store forwarding can supply the following load.
    lanes.one().store2(array!(|i| words[i].pin()))
}
