//! What differs between the three ciphers. `A(x)` is an AES round with no key.

use aes_round::__internal::{Lanes, SubShifted, Word};

/// `S0` to `S7`. Rocca-S leaves the last unused.
pub(crate) type StateWords<W> = [W; 8];

/// The words whose `A` a step needs, ready to be finished with a key.
pub(crate) type Begun<W> = [SubShifted<W>; 8];

pub(crate) trait Edition {
    /// Words in the state.
    const WORDS: usize;
    /// Updates in initialization and in finalization.
    const ROUNDS: usize;
    /// How many of the [`inputs`](Self::inputs) serve `Update`. The next two serve `Out`.
    const UPDATE_INPUTS: usize;
    /// The most associated data, in bytes.
    const AD_MAX: u64;

    /// Whether a call may take `ad`. No slice reaches the limit on messages.
    #[inline]
    fn allows(ad: &[u8]) -> bool {
        ad.len() as u64 <= Self::AD_MAX
    }

    /// The state before initialization.
    fn load<W: Word>(key: [W; 2], nonce: W, z: [W; 2], zero: W) -> StateWords<W>;
    /// What is added to the state after it.
    fn mask<W: Word>(key: [W; 2], zero: W) -> StateWords<W>;
    /// The words that go through `A` in one step.
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W>;
    /// `Update(X0, X1)`.
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2]) -> StateWords<W>;
    /// The same, for a step with no `Out`, where the ports have room for a shorter chain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn absorb<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2], _zero: W) -> StateWords<W> {
        Self::update(s, a, x)
    }
    /// `x + Out`.
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2]) -> [W; 2];
    /// `Update(m)` and `m`, for `m = c + Out`, arranged for the shortest dependency chain.
    fn decrypt<L: Lanes<Word = W>, W: Word>(
        lanes: L,
        s: &StateWords<W>,
        a: &Begun<W>,
        c: [W; 2],
    ) -> (StateWords<W>, [W; 2]);
    /// The tag, padded with zeros to two words.
    fn tag<W: Word>(s: &StateWords<W>, zero: W) -> [W; 2];
}

/// Rocca-S, as of draft-nakano-rocca-s-03.
pub(crate) enum EditionS {}

impl Edition for EditionS {
    const WORDS: usize = 7;
    const ROUNDS: usize = 16;
    const UPDATE_INPUTS: usize = 6;
    const AD_MAX: u64 = 1 << 61;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<W: Word>([k0, k1]: [W; 2], n: W, [z0, z1]: [W; 2], zero: W) -> StateWords<W> {
        [k1, n, z0, k0, z1, n ^ k1, zero, zero]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mask<W: Word>([k0, k1]: [W; 2], zero: W) -> StateWords<W> {
        [k0, k0, k1, k0, k0, k1, k1, zero]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W> {
        [s[0], s[1], s[2], s[3], s[4], s[5], s[3] ^ s[5], s[4] ^ s[6]]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> StateWords<W> {
        [
            s[6] ^ s[1],
            a[0].mix_xor(x0),
            a[1].mix_xor(s[0]),
            a[2].mix_xor(s[6]),
            a[3].mix_xor(x1),
            a[4].mix_xor(s[3]),
            a[5].mix_xor(s[4]),
            s[7],
        ]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn absorb<W: Word>(s: &StateWords<W>, a: &Begun<W>, x: [W; 2], zero: W) -> StateWords<W> {
        // The longest chains all pass from S6 to S3, and an XOR is quicker than a key operand.
        let mut next = Self::update(s, a, x);
        next[3] = a[2].mix_xor(zero) ^ s[6];
        next
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> [W; 2] {
        [a[6].mix_xor(s[0] ^ x0), a[7].mix_xor(s[2] ^ x1)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decrypt<L: Lanes<Word = W>, W: Word>(
        lanes: L,
        s: &StateWords<W>,
        a: &Begun<W>,
        c: [W; 2],
    ) -> (StateWords<W>, [W; 2]) {
        let m = Self::out(s, a, c);
        let mut next = Self::update(s, a, if L::KEY_FIRST { c } else { [lanes.zero(); 2] });
        [next[1], next[4]] = if L::KEY_FIRST {
            // The new S1 and S4 are linear in the plaintext, so `Out` can be added last.
            Self::out(s, a, [next[1], next[4]])
        } else {
            // On x86 an XOR takes one cycle, where the key operand of a round takes four.
            [next[1] ^ m[0], next[4] ^ m[1]]
        };
        (next, m)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tag<W: Word>(s: &StateWords<W>, _: W) -> [W; 2] {
        [s[0] ^ s[1] ^ s[2] ^ s[3], s[4] ^ s[5] ^ s[6]]
    }
}

/// Rocca as published in 2021, or with the key added again after initialization, as of 2023.
pub(crate) enum Original<const MASKED: bool> {}

pub(crate) type Edition2021 = Original<false>;
pub(crate) type Edition2023 = Original<true>;

impl<const MASKED: bool> Edition for Original<MASKED> {
    const WORDS: usize = 8;
    const ROUNDS: usize = 20;
    const UPDATE_INPUTS: usize = 4;
    // The 2023 limit is 2^64 with no unit; bits is the cautious reading. 2021 states none.
    const AD_MAX: u64 = if MASKED { 1 << 61 } else { u64::MAX };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<W: Word>([k0, k1]: [W; 2], n: W, [z0, z1]: [W; 2], zero: W) -> StateWords<W> {
        [k1, n, z0, z1, n ^ k1, zero, k0, zero]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mask<W: Word>([k0, k1]: [W; 2], zero: W) -> StateWords<W> {
        if MASKED { [k0, zero, zero, zero, k1, zero, zero, zero] } else { [zero; 8] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inputs<W: Word>(s: &StateWords<W>) -> StateWords<W> {
        [s[0], s[2], s[4], s[5], s[1], s[0] ^ s[4], s[6], s[7]]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> StateWords<W> {
        [
            s[7] ^ x0,
            a[0].mix_xor(s[7]),
            s[1] ^ s[6],
            a[1].mix_xor(s[1]),
            s[3] ^ x1,
            a[2].mix_xor(s[3]),
            a[3].mix_xor(s[4]),
            s[0] ^ s[6],
        ]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn out<W: Word>(s: &StateWords<W>, a: &Begun<W>, [x0, x1]: [W; 2]) -> [W; 2] {
        [a[4].mix_xor(s[5] ^ x0), a[5].mix_xor(s[2] ^ x1)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decrypt<L: Lanes<Word = W>, W: Word>(
        _: L,
        s: &StateWords<W>,
        a: &Begun<W>,
        c: [W; 2],
    ) -> (StateWords<W>, [W; 2]) {
        // The new S0 and S4 are linear in the plaintext, so `Out` can be added last.
        let mut next = Self::update(s, a, c);
        [next[0], next[4]] = Self::out(s, a, [next[0], next[4]]);
        (next, [next[0] ^ s[7], next[4] ^ s[3]])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tag<W: Word>(s: &StateWords<W>, zero: W) -> [W; 2] {
        [s[0] ^ s[1] ^ s[2] ^ s[3] ^ s[4] ^ s[5] ^ s[6] ^ s[7], zero]
    }
}
