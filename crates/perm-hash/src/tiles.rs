//! Long Davies-Meyer batches on CPUs with 16 vector registers.
//!
//! Those registers hold too few states to cover the latency of a round, and a whole permutation is
//! too long for the CPU to look past. So a tile of states waits in memory and gets a few rounds in
//! each pass: the chains are then short enough for the CPU to overlap several by itself.

use crate::davies_meyer::truncate;
use crate::permutation::{Rounds, load};
use aes_round::__internal::{Lanes, Word, xor};
use aes_round::unroll;

/// States of interleaved registers in a tile.
const TILE: usize = 4;

/// Hashes the whole tiles at the front of the batch, and returns how many inputs that was.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn hash_many<L: Lanes, R: Rounds<W>, const N: usize, const W: usize>(
    lanes: L,
    rounds: R,
    inputs: &[[u8; N]],
    outputs: &mut [[u8; 32]],
) -> usize {
    let size = TILE * L::COUNT;
    if inputs.len() < size {
        return 0;
    }
    let mut tile = [([lanes.zero(); W], [lanes.zero(); 2]); TILE];
    for (inputs, outputs) in inputs.chunks_exact(size).zip(outputs.chunks_exact_mut(size)) {
        unroll!(lanes, R::PASSES, |pass| {
            let groups = inputs.chunks_exact(L::COUNT).zip(outputs.chunks_exact_mut(L::COUNT));
            for ((waiting, fed), (inputs, outputs)) in tile.iter_mut().zip(groups) {
                let mut state = if pass == 0 { load(lanes, inputs) } else { *waiting };
                if pass == 0 {
                    *fed = truncate(state);
                }
                unroll!(lanes, R::ROUNDS, |r| {
                    if r * R::PASSES / R::ROUNDS == pass {
                        state = rounds.round(lanes, r, state);
                    }
                });
                if pass + 1 < R::PASSES {
                    *waiting = state;
                } else {
                    let hashes = xor(truncate(state), *fed);
                    Word::scatter2(hashes, |lane, hash| outputs[lane] = hash);
                }
            }
        });
    }
    inputs.len() / size * size
}
