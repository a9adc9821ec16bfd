//! AES rounds over arrays of independent words.
//!
//! With `S` for SubBytes and ShiftRows and `M` for MixColumns, a kernel takes `S(x)` of many words
//! at once and then finishes each as `M(S(x)) ^ k`, `S(x) ^ k`, or both. On x86 `S(x)` is only a
//! promise and each finish is one instruction. On Arm it is `AESE`, which takes in the
//! XOR before it. The bitsliced backend does the whole array in one pass, and the portable
//! backend with byte shuffles one word at a time.

use crate::array;
use crate::word::Word;

/// `S(x)`. It is `CARRIED` if its round gives a word of a state that lasts across loops and branches.
#[derive(Clone, Copy, Debug)]
pub struct SubShifted<W, const CARRIED: bool = false>(W);

/// `S⁻¹(x)`.
#[derive(Clone, Copy, Debug)]
pub struct InvSubShifted<W>(W);

/// `S(x)` of each word.
#[inline(always)]
pub fn sub_shift<W: Word, const N: usize>(mut words: [W; N]) -> [SubShifted<W>; N] {
    W::begin(&mut words);
    array!(|i| SubShifted(words[i]))
}

/// `S(x)` of the first `count` words of a carried state. The other results mean nothing.
#[inline(always)]
pub fn sub_shift_first<W: Word, const N: usize>(
    count: usize,
    mut words: [W; N],
) -> [SubShifted<W, true>; N] {
    W::begin(&mut words[..count]);
    array!(|i| SubShifted(words[i]))
}

/// `S⁻¹(x)` of each word.
#[inline(always)]
pub fn inv_sub_shift<W: Word, const N: usize>(mut words: [W; N]) -> [InvSubShifted<W>; N] {
    W::begin_inv(&mut words);
    array!(|i| InvSubShifted(words[i]))
}

impl<W: Word, const CARRIED: bool> SubShifted<W, CARRIED> {
    /// `M(S(x)) ^ key`.
    #[inline(always)]
    pub fn mix_xor(self, key: W) -> W {
        if const { CARRIED } { self.0.finish_carried(key) } else { self.0.finish(key) }
    }

    /// `S(x) ^ key`.
    #[inline(always)]
    pub fn xor(self, key: W) -> W {
        self.0.finish_last(key)
    }

    /// [`mix_xor`](Self::mix_xor), if the same `S(x)` goes to [`xor`](Self::xor) too. Arm then needs
    /// fewer copies.
    #[inline(always)]
    pub fn shared_mix_xor(self, key: W) -> W {
        self.0.finish_shared::<false>(key)
    }
}

impl<W: Word> InvSubShifted<W> {
    /// `M⁻¹(S⁻¹(x)) ^ key`.
    #[inline(always)]
    pub fn mix_xor(self, key: W) -> W {
        self.0.finish_inv(key)
    }

    /// `S⁻¹(x) ^ key`.
    #[inline(always)]
    pub fn xor(self, key: W) -> W {
        self.0.finish_inv_last(key)
    }
}
