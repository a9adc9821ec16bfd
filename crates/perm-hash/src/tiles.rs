//! A schedule for backends whose registers hold too few states to cover the latency of a round.
//!
//! A whole permutation is longer than the CPU's out-of-order window, so consecutive ones do not overlap. A
//! *tile*, which is a few groups of states, is therefore kept in memory and gets a few rounds in each pass. The
//! dependency chains are then short enough for the CPU to overlap several of them. On Zen 3, batches of
//! Simpira-256 gain 45%, decryption with Areion-256-OPP 30%, and Haraka-256 11%.

use crate::items::Items;
use crate::rounds::Rounds;
use aes_round::__internal::{Interleaved, Lanes};
use aes_round::{rounds, unroll};

/// The groups in a tile.
const TILE: usize = 4;

/// How many passes `R` takes in the given direction.
const fn passes<R: Rounds<W>, const W: usize>(inverse: bool) -> usize {
    if inverse { R::INVERSE_PASSES } else { R::PASSES }
}

/// Permutes most of `items` in tiles, if the backend and the permutation gain from that.
#[inline(always)]
pub(crate) fn in_tiles<L: Lanes, R: Rounds<W>, I: Items<W, K>, const W: usize, const K: usize>(
    lanes: L,
    rounds: R,
    items: &mut I,
) {
    const { assert!(matches!(L::TUNING.tile_words / W, 0 | 2 | 4)) };
    match const { if passes::<R, W>(I::INVERSE) > 1 { L::TUNING.tile_words / W } else { 0 } } {
        4 => tiles_of(Interleaved::<L, 4>(lanes), rounds, items),
        2 => tiles_of(Interleaved::<L, 2>(lanes), rounds, items),
        _ => {}
    }
}

/// Processes tiles until fewer than two groups of `items` are left.
#[inline(always)]
fn tiles_of<L: Lanes, R: Rounds<W>, I: Items<W, K>, const W: usize, const K: usize>(
    lanes: L,
    rounds: R,
    items: &mut I,
) {
    if items.waiting() < 2 * L::COUNT {
        return;
    }
    items.prepare(lanes);
    let count = const { passes::<R, W>(I::INVERSE) };
    let mut tile = [([lanes.zero(); W], [lanes.zero(); K]); TILE];
    while items.waiting() >= 2 * L::COUNT {
        let tile = &mut tile[..TILE.min(items.waiting() / L::COUNT)];
        unroll!(passes::<R, W>(I::INVERSE), |pass| {
            for (waiting, kept) in &mut *tile {
                let mut state = *waiting;
                if pass == 0 {
                    (state, *kept) = items.load(lanes);
                }
                rounds!(L, R::ROUNDS, |r| {
                    if r * count / R::ROUNDS == pass {
                        state = if const { I::INVERSE } {
                            rounds.inverse_round(lanes, r, state)
                        } else {
                            rounds.round(lanes, r, state)
                        };
                    }
                });
                if pass + 1 < count {
                    *waiting = state;
                } else {
                    items.store(state, *kept);
                }
            }
        });
    }
}
