//! The interface between an algorithm and the modes: a permutation, given as its rounds on words.

use aes_round::__internal::{Lanes, pin};
use aes_round::rounds;

/// A permutation of `W` words, in every lane. The value holds whatever constants it needs.
pub trait Rounds<const W: usize>: Copy {
    /// How many rounds it has.
    const ROUNDS: usize;
    /// How many words a round keeps live.
    const LIVE_WORDS: usize = W;
    /// The number of passes into which the rounds are split, on a backend that uses tiles. It is 1 if a single
    /// state has enough instruction-level parallelism.
    const PASSES: usize;
    /// The same for the inverse.
    const INVERSE_PASSES: usize = Self::PASSES;
    /// Whether it has [`packed_round`](Self::packed_round).
    const HAS_PACKED_FORM: bool = false;

    /// Round `r` of the permutation.
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; W]) -> [L::Word; W];
    /// Step `i` of its inverse.
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, state: [L::Word; W]) -> [L::Word; W];

    /// Round `r`, or step `r` of the inverse, on packed states.
    #[inline(always)]
    fn packed_round<L: Lanes, const INVERSE: bool>(self, _: L, _r: usize, _: L::Word) -> L::Word {
        unreachable!("this permutation has no such form")
    }

    /// Whether interleaved registers must all end a round before any starts the next.
    #[inline(always)]
    fn needs_pins<L: Lanes>() -> bool {
        true
    }

    /// The permutation.
    #[inline(always)]
    fn forward<L: Lanes>(self, lanes: L, mut state: [L::Word; W]) -> [L::Word; W] {
        if const { L::TUNING.unroll_rounds } {
            rounds!(L, Self::ROUNDS, |r| state = self.round(lanes, r, state));
        } else {
            all_rounds::<L, Self, false, W>(lanes, self, &mut state);
        }
        state
    }
}

/// The permutation or its inverse, with interleaved registers kept in step with each other.
#[inline(always)]
pub fn permute<L: Lanes, R: Rounds<W>, const INVERSE: bool, const W: usize>(
    lanes: L,
    rounds: R,
    mut state: [L::Word; W],
) -> [L::Word; W] {
    if const { L::TUNING.unroll_rounds } {
        rounds!(L, R::ROUNDS, |r| {
            let pinned = if r > 0 && R::needs_pins::<L>() { pin(state) } else { state };
            state = if const { INVERSE } {
                rounds.inverse_round(lanes, r, pinned)
            } else {
                rounds.round(lanes, r, pinned)
            };
        });
    } else {
        all_rounds::<L, R, INVERSE, W>(lanes, rounds, &mut state);
    }
    state
}

/// The single shared copy of a permutation or its inverse, on a backend that does not unroll rounds.
#[inline(never)]
pub(crate) fn all_rounds<L: Lanes, R: Rounds<W>, const INVERSE: bool, const W: usize>(
    lanes: L,
    rounds: R,
    state: &mut [L::Word; W],
) {
    for r in 0..R::ROUNDS {
        *state = if const { INVERSE } {
            rounds.inverse_round(lanes, r, *state)
        } else {
            rounds.round(lanes, r, *state)
        };
    }
}
