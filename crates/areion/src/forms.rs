//! Other ways to compute the rounds of [`definition`](crate::definition), for speed.
//!
//! Each keeps the state in a form of its own between the `first` round and the `last`.

use aes_round::__internal::{Bytes16, Lanes, Word, inv_sub_shift, sub_shift};

/// A round of Areion-512 that leaves `M(S(..))` of `b` to the next one.
///
/// Its three S-box layers are then independent, and share one bitsliced pass.
/// The portable Areion512-MD gains 21% on Zen 3.
#[inline(always)]
pub(crate) fn round_512_in_one_pass<L: Lanes>(
    lanes: L,
    rc: &Bytes16,
    [first, last]: [bool; 2],
    [a, b, c, d]: [L::Word; 4],
) -> [L::Word; 4] {
    let ([sa, sb, sc], zero) = (sub_shift([a, b, c]), lanes.zero());
    let b = if first { b } else { sb.mix_xor(zero) };
    let (a, b) = (sa.mix_xor(b), sc.xor(lanes.splat(rc)));
    let (c, d) = (sc.mix_xor(d), sa.xor(zero));
    [a, if last { sub_shift([b])[0].mix_xor(zero) } else { b }, c, d]
}

/// `(a, b, c, d) = (S⁻¹(d), M(d) ^ a, S⁻¹(t), M(t) ^ c)`, where `t = S⁻¹(M⁻¹(b)) ^ RC`
///
/// Between steps the first two words are `S(a)` and `M⁻¹(b)`. A step then takes four AES
/// instructions, where that formula takes six. On Zen 3, batches gain 41% with AES-NI.
#[inline(always)]
pub(crate) fn inverse_512<L: Lanes>(
    lanes: L,
    rc: &Bytes16,
    [first, last]: [bool; 2],
    [mut a, mut b, c, d]: [L::Word; 4],
) -> [L::Word; 4] {
    let zero = lanes.zero();
    if first {
        (a, b) = (sub_shift([a])[0].xor(zero), b.inv_mix());
    }
    let [inv_a, inv_b] = inv_sub_shift([a, b]);
    let t = inv_b.xor(lanes.splat(rc));
    let old_c = inv_sub_shift([t])[0].xor(zero);
    let old_d = sub_shift([old_c])[0].mix_xor(c);
    if !last {
        return [d, inv_a.mix_xor(d), old_c, old_d];
    }
    let old_a = inv_sub_shift([d])[0].xor(zero);
    [old_a, sub_shift([old_a])[0].mix_xor(inv_a.xor(zero)), old_c, old_d]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constants::round_constants;
    use crate::definition::round_512;
    use aes_round::__internal::{Backend, Kernel, blocks_of};

    struct Compare;

    impl Kernel for Compare {
        type Output = ();

        fn run<L: Lanes>(self, lanes: L) {
            let rc = &round_constants(false);
            let x = [0, 1, 2, 3].map(|j| lanes.splat(&round_constants(true)[j]));
            let y = (0..15).fold(x, |s, r| round_512(lanes, &rc[r], s));
            let same =
                (0..15).fold(x, |s, r| round_512_in_one_pass(lanes, &rc[r], [r == 0, r == 14], s));
            assert_eq!(blocks_of(lanes, same), blocks_of(lanes, y));
            let undone = (0..15).rfold(y, |s, r| inverse_512(lanes, &rc[r], [r == 14, r == 0], s));
            assert_eq!(blocks_of(lanes, undone), blocks_of(lanes, x));
        }
    }

    #[test]
    fn each_form_agrees_with_the_definition() {
        Backend::available().for_each(|backend| backend.run(Compare));
    }
}
