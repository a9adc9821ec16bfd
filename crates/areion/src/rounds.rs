//! The two permutations in both editions, each in the form that suits the backend.

use crate::constants::round_constants;
use crate::{definition, forms};
use aes_round::__internal::{Bytes16, Lanes};
use perm_hash::__internal::Rounds;

pub(crate) const AREION_256: Rounds256<false> = Rounds256;
pub(crate) const AREION_512: Rounds512<false> = Rounds512;
pub(crate) const TCHES_256: Rounds256<true> = Rounds256;
pub(crate) const TCHES_512: Rounds512<true> = Rounds512;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rounds256<const TCHES: bool>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rounds512<const TCHES: bool>;

#[inline(always)]
fn rc<const TCHES: bool>(r: usize) -> &'static Bytes16 {
    let constants = const { &round_constants(TCHES) };
    &constants[r]
}

impl<const TCHES: bool> Rounds<2> for Rounds256<TCHES> {
    const ROUNDS: usize = 10;
    const PASSES: usize = 4;

    #[inline(always)]
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        definition::round_256(lanes, rc::<TCHES>(r), state)
    }

    #[inline(always)]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, state: [L::Word; 2]) -> [L::Word; 2] {
        definition::inverse_256(lanes, rc::<TCHES>(9 - i), state)
    }
}

impl<const TCHES: bool> Rounds<4> for Rounds512<TCHES> {
    const ROUNDS: usize = 15;
    const PASSES: usize = 1;
    const INVERSE_PASSES: usize = 5;

    #[inline(always)]
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; 4]) -> [L::Word; 4] {
        let [a, b, c, d] = if const { L::TUNING.shares_sbox_pass } {
            forms::round_512_in_one_pass(lanes, rc::<TCHES>(r), [r == 0, r == 14], state)
        } else {
            definition::round_512(lanes, rc::<TCHES>(r), state)
        };
        if TCHES && r == 14 { [b, c, d, a] } else { [a, b, c, d] }
    }

    #[inline(always)]
    fn inverse_round<L: Lanes>(
        self,
        lanes: L,
        i: usize,
        [a, b, c, d]: [L::Word; 4],
    ) -> [L::Word; 4] {
        let state = if TCHES && i == 0 { [d, a, b, c] } else { [a, b, c, d] };
        forms::inverse_512(lanes, rc::<TCHES>(14 - i), [i == 0, i == 14], state)
    }
}
