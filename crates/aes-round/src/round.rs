//! AES rounds over arrays of independent words.
//!
//! Write `S` for SubBytes and ShiftRows, and `M` for MixColumns. A kernel computes `S(x)` of many words at once,
//! and then completes each round as `M(S(x)) ^ k`, `S(x) ^ k`, or both. On x86 `S(x)` emits no code, and each
//! completion is one instruction. On Arm `S(x)` is `AESE`, which includes the XOR before it. The bitsliced
//! backend processes the whole array in one pass, and the portable backend with byte shuffles one word at a
//! time.

use crate::array;
use crate::word::Word;

/// `S(x)`. `CARRIED` means that the result of its round is live across loop iterations or at a control-flow
/// join.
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

/// `S(x)` of the first `count` words of a loop-carried state. The other results are unspecified.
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
        if const { CARRIED } { self.0.complete_carried(key) } else { self.0.complete(key) }
    }

    /// `S(x) ^ key`.
    #[inline(always)]
    pub fn xor(self, key: W) -> W {
        self.0.complete_last(key)
    }

    /// [`mix_xor`](Self::mix_xor), if the same `S(x)` goes to [`xor`](Self::xor) too. Arm then needs
    /// fewer copies.
    #[inline(always)]
    pub fn shared_mix_xor(self, key: W) -> W {
        self.0.complete_shared::<false>(key)
    }
}

impl<W: Word> InvSubShifted<W> {
    /// `M⁻¹(S⁻¹(x)) ^ key`.
    #[inline(always)]
    pub fn mix_xor(self, key: W) -> W {
        self.0.complete_inv(key)
    }

    /// `S⁻¹(x) ^ key`.
    #[inline(always)]
    pub fn xor(self, key: W) -> W {
        self.0.complete_inv_last(key)
    }
}
