//! The rounds of Areion, as in section 2 of its paper. `S` is SubBytes and ShiftRows, and `M` is
//! MixColumns.

use aes_round::__internal::{Bytes16, Lanes, inv_sub_shift, sub_shift};

/// `(a, b) = (M(S(M(S(a)) ^ RC)) ^ b, S(a))`
#[inline(always)]
pub(crate) fn round_256<L: Lanes>(lanes: L, rc: &Bytes16, [a, b]: [L::Word; 2]) -> [L::Word; 2] {
    let [sa] = sub_shift([a]);
    let [st] = sub_shift([sa.shared_mix_xor(lanes.splat(rc))]);
    [st.mix_xor(b), sa.xor(lanes.zero())]
}

/// Undoes [`round_256`].
#[inline(always)]
pub(crate) fn inverse_256<L: Lanes>(lanes: L, rc: &Bytes16, [a, b]: [L::Word; 2]) -> [L::Word; 2] {
    let old_a = inv_sub_shift([b])[0].xor(lanes.zero());
    let t = sub_shift([old_a])[0].mix_xor(lanes.splat(rc));
    [old_a, sub_shift([t])[0].mix_xor(a)]
}

/// `(a, b, c, d) = (M(S(a)) ^ b, M(S(S(c) ^ RC)), M(S(c)) ^ d, S(a))`
#[inline(always)]
pub(crate) fn round_512<L: Lanes>(
    lanes: L,
    rc: &Bytes16,
    [a, b, c, d]: [L::Word; 4],
) -> [L::Word; 4] {
    let ([sa, sc], zero) = (sub_shift([a, c]), lanes.zero());
    let (t, c) = (sc.xor(lanes.splat(rc)), sc.shared_mix_xor(d));
    let (d, a) = (sa.xor(zero), sa.shared_mix_xor(b));
    [a, sub_shift([t])[0].mix_xor(zero), c, d]
}
