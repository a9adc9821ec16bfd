//! The three ciphers, as section 2.3 of the Rocca paper and draft-nakano-rocca-s define them.
//!
//! `A(x)` is an AES round with no key, and `a0.mix_xor(k)` is `A(S0) ^ k`.

use aes_round::__internal::{SubShifted, Word};
use aes_round::array;

/// `S0` to `S7`. Rocca-S leaves the last unused.
pub(crate) type StateWords<W> = [W; 8];

/// The [`inputs`](Edition::inputs) of a step, each with its round begun.
pub(crate) type Begun<W> = [SubShifted<W, true>; 8];

pub(crate) trait Edition: Copy {
    const IS_ROCCA_S: bool;
    /// Words in the state.
    const WORDS: usize;
    /// Updates in initialization and in finalization.
    const ROUNDS: usize;
    /// How many of the [`inputs`](Self::inputs) are for `Update`. The next two are for `Out`.
    const UPDATE_INPUTS: usize;
    /// The two words of the new state that `Update` adds its input to.
    const ABSORBING: [usize; 2];
    /// The maximum length of associated data, in bytes. The limit on messages is longer than any slice.
    const AD_MAX: u64;

    /// The state before initialization.
    fn load<W: Word>(key: [W; 2], nonce: W, z: [W; 2], zero: W) -> StateWords<W>;
    /// The words that are XORed into the state after initialization.
    fn mask<W: Word>(key: [W; 2], zero: W) -> StateWords<W>;
    /// The words that go through `A` in one step.
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W>;
    /// `Update(X0, X1)`.
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2]) -> StateWords<W>;
    /// `x + Out`.
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2]) -> [W; 2];
    /// The tag, padded with zeros to two words.
    fn tag<W: Word>(s: &StateWords<W>, zero: W) -> [W; 2];
}

/// Rocca-S, as of draft-nakano-rocca-s-03.
#[derive(Clone, Copy)]
pub(crate) enum EditionS {}

impl Edition for EditionS {
    const IS_ROCCA_S: bool = true;
    const WORDS: usize = 7;
    const ROUNDS: usize = 16;
    const UPDATE_INPUTS: usize = 6;
    const ABSORBING: [usize; 2] = [1, 4];
    const AD_MAX: u64 = 1 << 61;

    #[inline(always)]
    fn load<W: Word>([k0, k1]: [W; 2], n: W, [z0, z1]: [W; 2], zero: W) -> StateWords<W> {
        [k1, n, z0, k0, z1, n ^ k1, zero, zero]
    }

    #[inline(always)]
    fn mask<W: Word>([k0, k1]: [W; 2], zero: W) -> StateWords<W> {
        [k0, k0, k1, k0, k0, k1, k1, zero]
    }

    #[inline(always)]
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W> {
        [s[0], s[1], s[2], s[3], s[4], s[5], s[3] ^ s[5], s[4] ^ s[6]]
    }

    #[inline(always)]
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> StateWords<W> {
        let [a0, a1, a2, a3, a4, a5, ..] = a;
        [
            s[6] ^ s[1],
            a0.mix_xor(x0),
            a1.mix_xor(s[0]),
            a2.mix_xor(s[6]),
            a3.mix_xor(x1),
            a4.mix_xor(s[3]),
            a5.mix_xor(s[4]),
            s[7],
        ]
    }

    #[inline(always)]
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> [W; 2] {
        let [.., a3_5, a4_6] = a;
        [a3_5.mix_xor(s[0] ^ x0), a4_6.mix_xor(s[2] ^ x1)]
    }

    #[inline(always)]
    fn tag<W: Word>(s: &StateWords<W>, _: W) -> [W; 2] {
        [s[0] ^ s[1] ^ s[2] ^ s[3], s[4] ^ s[5] ^ s[6]]
    }
}

/// Rocca as published in 2021, or with the key added again after initialization, as of 2023.
#[derive(Clone, Copy)]
pub(crate) enum Original<const MASKED: bool> {}

pub(crate) type Edition2021 = Original<false>;
pub(crate) type Edition2023 = Original<true>;

impl<const MASKED: bool> Edition for Original<MASKED> {
    const IS_ROCCA_S: bool = false;
    const WORDS: usize = 8;
    const ROUNDS: usize = 20;
    const UPDATE_INPUTS: usize = 4;
    const ABSORBING: [usize; 2] = [0, 4];
    // The 2023 limit is 2^64 with no unit; bits is the cautious reading. 2021 states none.
    const AD_MAX: u64 = if MASKED { 1 << 61 } else { u64::MAX };

    #[inline(always)]
    fn load<W: Word>([k0, k1]: [W; 2], n: W, [z0, z1]: [W; 2], zero: W) -> StateWords<W> {
        [k1, n, z0, z1, n ^ k1, zero, k0, zero]
    }

    #[inline(always)]
    fn mask<W: Word>([k0, k1]: [W; 2], zero: W) -> StateWords<W> {
        if MASKED { [k0, zero, zero, zero, k1, zero, zero, zero] } else { array!(|_| zero) }
    }

    #[inline(always)]
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W> {
        [s[0], s[2], s[4], s[5], s[1], s[0] ^ s[4], s[6], s[7]]
    }

    #[inline(always)]
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> StateWords<W> {
        let [a0, a2, a4, a5, ..] = a;
        [
            s[7] ^ x0,
            a0.mix_xor(s[7]),
            s[1] ^ s[6],
            a2.mix_xor(s[1]),
            s[3] ^ x1,
            a4.mix_xor(s[3]),
            a5.mix_xor(s[4]),
            s[0] ^ s[6],
        ]
    }

    #[inline(always)]
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> [W; 2] {
        let [.., a1, a0_4, _, _] = a;
        [a1.mix_xor(s[5] ^ x0), a0_4.mix_xor(s[2] ^ x1)]
    }

    #[inline(always)]
    fn tag<W: Word>(s: &StateWords<W>, zero: W) -> [W; 2] {
        [s[0] ^ s[1] ^ s[2] ^ s[3] ^ s[4] ^ s[5] ^ s[6] ^ s[7], zero]
    }
}
