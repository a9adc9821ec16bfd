//! The form for VAES on 16 vector registers.
//!
//! Those hold too few states to cover the latency of a round, and a whole permutation is too long
//! for the CPU to look past. So a tile of states waits in memory and gets a few rounds in each
//! pass: the chains are then short enough for the CPU to overlap several by itself.

use super::{Items, round};
use crate::permutation::Rounds;
use aes_round::__internal::Lanes;
use aes_round::unroll;

/// Those of the given direction. With one, tiles are not used.
pub(super) const fn passes<R: Rounds<W>, const W: usize>(inverse: bool) -> usize {
    if inverse { R::INVERSE_PASSES } else { R::PASSES }
}

/// Permutes whole tiles, and leaves less than two words' worth of `items`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn in_tiles<L: Lanes, R: Rounds<W>, I: Items<W, K>, const W: usize, const K: usize>(
    lanes: L,
    rounds: R,
    items: &mut I,
) {
    const TILE: usize = 4;
    if items.waiting() < 2 * L::COUNT {
        return;
    }
    let count = const { passes::<R, W>(I::INVERSE) };
    let mut tile = [([lanes.zero(); W], [lanes.zero(); K]); TILE];
    while items.waiting() >= 2 * L::COUNT {
        let tile = &mut tile[..TILE.min(items.waiting() / L::COUNT)];
        unroll!(lanes, passes::<R, W>(I::INVERSE), |pass| {
            for (waiting, kept) in &mut *tile {
                let mut state = *waiting;
                if pass == 0 {
                    (state, *kept) = items.load(lanes);
                }
                unroll!(lanes, R::ROUNDS, |r| {
                    if r * count / R::ROUNDS == pass {
                        state = round::<L, I, W, K>(lanes, rounds, r, state);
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
