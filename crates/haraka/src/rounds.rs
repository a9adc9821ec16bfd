//! The two permutations, each in the form that suits the backend.

use crate::definition::{self, Constants, Standard};
use crate::{forms, packed_rounds};
use aes_round::__internal::Lanes;
use perm_hash::__internal::Rounds;

pub(crate) const PI_256: Pi<Standard, 2, 5> = Pi(Standard);
pub(crate) const PI_512: Pi<Standard, 4, 5> = Pi(Standard);
pub(crate) const PI_256_R6: Pi<Standard, 2, 6> = Pi(Standard);
pub(crate) const PI_512_R6: Pi<Standard, 4, 6> = Pi(Standard);

/// `T` rounds on `B` blocks, with the constants `C`.
#[derive(Clone, Copy)]
pub(crate) struct Pi<C, const B: usize, const T: usize>(pub(crate) C);

impl<C: Constants, const B: usize, const T: usize> Rounds<B> for Pi<C, B, T> {
    const ROUNDS: usize = T;
    const PASSES: usize = if B == 2 { T - 1 } else { T };
    const HAS_PACKED_FORM: bool = true;

    #[inline(always)]
    fn round<L: Lanes>(self, lanes: L, t: usize, s: [L::Word; B]) -> [L::Word; B] {
        if const { B == 4 && L::TUNING.cheap_blends } {
            forms::round_with_blends(lanes, self.0, t, T, s)
        } else if const { B == 4 && L::TUNING.has_masks } {
            forms::round_with_masks(lanes, self.0, t, T, s)
        } else if const { L::TUNING.free_xor_before_round } {
            forms::round_with_late_constants(lanes, self.0, t, s)
        } else {
            definition::round(lanes, self.0, t, s)
        }
    }

    #[inline(always)]
    fn packed_round<L: Lanes, const INVERSE: bool>(
        self,
        lanes: L,
        r: usize,
        x: L::Word,
    ) -> L::Word {
        if const { INVERSE } {
            packed_rounds::inverse_round::<L, B>(lanes, self.0, T - 1 - r, T, x)
        } else {
            packed_rounds::round::<L, B>(lanes, self.0, r, x)
        }
    }

    /// In step, all the rounds would wait for one port, and then all the mixes leave it idle. That
    /// costs a tenth in a model of Neoverse N1.
    #[inline(always)]
    fn needs_pins<L: Lanes>() -> bool {
        B == 2 || !L::TUNING.free_xor_before_round
    }

    #[inline(always)]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, s: [L::Word; B]) -> [L::Word; B] {
        forms::inverse_round(lanes, self.0, T - 1 - i, T, s)
    }
}
