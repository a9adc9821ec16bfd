//! AES rounds over arrays of independent words.
//!
//! With `S` for SubBytes and ShiftRows and `M` for MixColumns, a kernel takes `S(x)` of many words
//! at once and then finishes each as `M(S(x)) ^ k`, `S(x) ^ k`, or both. On x86 `S(x)` is only a
//! promise and each finish is one instruction. On Arm it is `AESE`, which takes in the
//! XOR before it. The portable backend does the whole array in one bitsliced pass.

use crate::array;
use crate::word::Word;

/// `S(x)`.
#[derive(Clone, Copy, Debug)]
pub struct SubShifted<W>(W);

/// `S⁻¹(x)`.
#[derive(Clone, Copy, Debug)]
pub struct InvSubShifted<W>(W);

/// `S(x)` of each word.
#[cfg_attr(optimized, inline(always))]
pub fn sub_shift<W: Word, const N: usize>(words: [W; N]) -> [SubShifted<W>; N] {
    sub_shift_first(N, words)
}

/// `S(x)` of the first `count` words. The other results mean nothing.
#[cfg_attr(optimized, inline(always))]
pub fn sub_shift_first<W: Word, const N: usize>(
    count: usize,
    mut words: [W; N],
) -> [SubShifted<W>; N] {
    W::begin(&mut words[..count]);
    array!(|i| SubShifted(words[i]))
}

/// `S⁻¹(x)` of each word.
#[cfg_attr(optimized, inline(always))]
pub fn inv_sub_shift<W: Word, const N: usize>(mut words: [W; N]) -> [InvSubShifted<W>; N] {
    W::begin_inv(&mut words);
    array!(|i| InvSubShifted(words[i]))
}

impl<W: Word> SubShifted<W> {
    /// `M(S(x)) ^ key`.
    #[cfg_attr(optimized, inline(always))]
    pub fn mix_xor(self, key: W) -> W {
        self.0.finish(key)
    }

    /// `S(x) ^ key`.
    #[cfg_attr(optimized, inline(always))]
    pub fn xor(self, key: W) -> W {
        self.0.finish_last(key)
    }
}

impl<W: Word> InvSubShifted<W> {
    /// `M⁻¹(S⁻¹(x)) ^ key`.
    #[cfg_attr(optimized, inline(always))]
    pub fn mix_xor(self, key: W) -> W {
        self.0.finish_inv(key)
    }

    /// `S⁻¹(x) ^ key`.
    #[cfg_attr(optimized, inline(always))]
    pub fn xor(self, key: W) -> W {
        self.0.finish_inv_last(key)
    }
}
