//! The two permutations. `S` is SubBytes and ShiftRows, and `M` is MixColumns.

use crate::constants::round_constants;
use aes_round::__internal::{Block, Depth, Lanes, Word, inv_sub_shift, sub_shift};
use perm_hash::__internal::Rounds;

pub(crate) const AREION_256: Rounds256<false> = Rounds256;
pub(crate) const AREION_512: Rounds512<false> = Rounds512;
pub(crate) const TCHES_256: Rounds256<true> = Rounds256;
pub(crate) const TCHES_512: Rounds512<true> = Rounds512;

#[derive(Clone, Copy)]
pub(crate) struct Rounds256<const TCHES: bool>;

#[derive(Clone, Copy)]
pub(crate) struct Rounds512<const TCHES: bool>;

#[inline(always)]
fn rc<const TCHES: bool>(r: usize) -> &'static Block {
    let constants = const { &round_constants(TCHES) };
    &constants[r]
}

impl<const TCHES: bool> Rounds<2> for Rounds256<TCHES> {
    const ROUNDS: usize = 10;
    const PASSES: usize = 4;
    const DEPTH: Depth = Depth { of_16: 6, of_32: 8 };

    /// `(a, b) = (M(S(M(S(a)) ^ RC)) ^ b, S(a))`
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round<L: Lanes>(self, lanes: L, r: usize, [a, b]: [L::Word; 2]) -> [L::Word; 2] {
        let [sa] = sub_shift([a]);
        let [st] = sub_shift([sa.mix_xor(lanes.splat(rc::<TCHES>(r)))]);
        [st.mix_xor(b), sa.xor(lanes.zero())]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, [a, b]: [L::Word; 2]) -> [L::Word; 2] {
        let old_a = inv_sub_shift([b])[0].xor(lanes.zero());
        let t = sub_shift([old_a])[0].mix_xor(lanes.splat(rc::<TCHES>(9 - i)));
        [old_a, sub_shift([t])[0].mix_xor(a)]
    }
}

impl<const TCHES: bool> Rounds<4> for Rounds512<TCHES> {
    const ROUNDS: usize = 15;
    const PASSES: usize = 1;
    const INVERSE_PASSES: usize = 5;
    const DEPTH: Depth = Depth { of_16: 3, of_32: 4 };

    /// `(a, b, c, d) = (M(S(a)) ^ b, M(S(S(c) ^ RC)), M(S(c)) ^ d, S(a))`
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round<L: Lanes>(self, lanes: L, r: usize, [a, b, c, d]: [L::Word; 4]) -> [L::Word; 4] {
        // Between rounds `b` still lacks its `M(S(..))`, so that a round is one bitsliced pass.
        let ([sa, sb, sc], zero) = (sub_shift([a, b, c]), lanes.zero());
        let b = if r == 0 { b } else { sb.mix_xor(zero) };
        let (a, b) = (sa.mix_xor(b), sc.xor(lanes.splat(rc::<TCHES>(r))));
        let (c, d) = (sc.mix_xor(d), sa.xor(zero));
        if r + 1 < Self::ROUNDS {
            return [a, b, c, d];
        }
        let b = sub_shift([b])[0].mix_xor(zero);
        if TCHES { [b, c, d, a] } else { [a, b, c, d] }
    }

    /// `(a, b, c, d) = (S⁻¹(d), M(d) ^ a, S⁻¹(t), M(t) ^ c)`, where `t = S⁻¹(M⁻¹(b)) ^ RC`
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, state: [L::Word; 4]) -> [L::Word; 4] {
        // Between rounds the first words are `S(a)` and `M⁻¹(b)`, which leaves four instructions.
        let ([mut a, mut b, mut c, mut d], zero) = (state, lanes.zero());
        if i == 0 {
            if TCHES {
                [a, b, c, d] = [d, a, b, c];
            }
            (a, b) = (sub_shift([a])[0].xor(zero), b.inv_mix());
        }
        let [inv_a, inv_b] = inv_sub_shift([a, b]);
        let t = inv_b.xor(lanes.splat(rc::<TCHES>(14 - i)));
        let old_c = inv_sub_shift([t])[0].xor(zero);
        let old_d = sub_shift([old_c])[0].mix_xor(c);
        if i + 1 < Self::ROUNDS {
            return [d, inv_a.mix_xor(d), old_c, old_d];
        }
        let old_a = inv_sub_shift([d])[0].xor(zero);
        [old_a, sub_shift([old_a])[0].mix_xor(inv_a.xor(zero)), old_c, old_d]
    }
}
