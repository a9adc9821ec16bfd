//! The 128-bit register.

use super::arch::*;
use super::barriers::{opaque_floats, pin128};
use crate::bytes::Bytes16;
use crate::lanes::{Lanes, OneLane, one_register};
use crate::tuning::Tuning;
use crate::word::Word;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

/// Proof of AES-NI, and with `AVX512` of AVX-512 VL too.
///
/// The constructors of all the proofs have `#[target_feature]`, so safe code can call them only
/// where the features are on.
#[derive(Clone, Copy)]
pub(super) struct Aes128<const AVX512: bool = false>(());

/// A word can only be made from a proof, so holding a word shows that the CPU has its instructions.
#[derive(Clone, Copy)]
pub(super) struct Xmm<const AVX512: bool>(pub(super) __m128i);

impl Aes128 {
    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,sse4.1")]
    pub(super) fn new() -> Self {
        Self(())
    }

    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,avx512f,avx512vl")]
    pub(super) fn with_avx512() -> Aes128<true> {
        Aes128(())
    }
}

/// Implements methods whose body is an expression of intrinsics on the word's register.
macro_rules! intrinsics {
    ($(fn $name:ident($x:ident $(, $argument:ident: $type:ty)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Self {
            let $x = self.0;
            // SAFETY: the word proves its instructions.
            Self(unsafe { $body })
        }
    )*};
}
pub(super) use intrinsics;

/// The truth table that makes `vpternlog` XOR its three operands.
pub(super) const XOR3: i32 = 0x96;

#[inline(always)]
pub(super) fn from_block(block: Bytes16) -> __m128i {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(block) }
}

#[inline(always)]
pub(super) fn to_block(register: __m128i) -> Bytes16 {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(register) }
}

/// What [`Lanes::increment`] adds.
pub(super) const LAST_BYTE_ONE: Bytes16 = 1_u128.to_be_bytes();

impl<const AVX512: bool> Lanes for Aes128<AVX512> {
    type Word = Xmm<AVX512>;
    type Half = Self;
    type One = Self;

    const TUNING: Tuning = if AVX512 { Tuning::AESNI_AVX512 } else { Tuning::AESNI };

    one_register!();

    #[inline(always)]
    fn half(self) -> Self {
        self
    }

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Bytes16) -> Self::Word {
        Xmm(from_block(*block))
    }

    #[inline(always)]
    fn increment(self, word: Self::Word) -> Self::Word {
        // SAFETY: `self` proves SSE2.
        Xmm(unsafe { _mm_add_epi64(word.0, from_block(LAST_BYTE_ONE)) })
    }

    #[inline(always)]
    fn shl64(self, word: Self::Word, bits: u32) -> Self::Word {
        // SAFETY: `self` proves SSE2.
        Xmm(unsafe { _mm_sll_epi64(word.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shr64(self, word: Self::Word, bits: u32) -> Self::Word {
        // SAFETY: `self` proves SSE2.
        Xmm(unsafe { _mm_srl_epi64(word.0, _mm_cvtsi32_si128(bits as i32)) })
    }
}

impl<const AVX512: bool> OneLane for Aes128<AVX512> {
    #[inline(always)]
    fn store(self, word: Self::Word) -> Bytes16 {
        to_block(word.0)
    }

    #[inline(always)]
    fn clmul(self, a: Self::Word, b: Self::Word) -> Self::Word {
        // SAFETY: `self` proves PCLMULQDQ.
        Xmm(unsafe { _mm_clmulepi64_si128::<0>(a.0, b.0) })
    }
}

impl<const AVX512: bool> BitXor for Xmm<AVX512> {
    type Output = Self;
    intrinsics! { fn bitxor(x, y: Self) = _mm_xor_si128(x, y.0); }
}

impl<const AVX512: bool> BitAnd for Xmm<AVX512> {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = _mm_and_si128(x, y.0); }
}

impl<const AVX512: bool> Word for Xmm<AVX512> {
    const LANES: usize = 1;

    intrinsics! {
        fn complete(x, key: Self) = _mm_aesenc_si128(x, key.0);
        fn complete_last(x, key: Self) = _mm_aesenclast_si128(x, key.0);
        fn complete_inv(x, key: Self) = _mm_aesdec_si128(x, key.0);
        fn complete_inv_last(x, key: Self) = _mm_aesdeclast_si128(x, key.0);
        fn shuffle(x, indices: &Bytes16) = _mm_shuffle_epi8(x, from_block(*indices));
        fn inv_mix(x) = _mm_aesimc_si128(x);
        fn xor3(x, y: Self, z: Self) =
            if AVX512 { _mm_ternarylogic_epi64::<XOR3>(x, y.0, z.0) } else { (Self(x) ^ y ^ z).0 };
        fn blend(x, y: Self, mask: &Bytes16) = _mm_blendv_epi8(x, y.0, from_block(*mask));
        fn zip_low32(x, y: Self) = _mm_unpacklo_epi32(x, y.0);
        fn zip_high32(x, y: Self) = _mm_unpackhi_epi32(x, y.0);
        fn zip_low64(x, y: Self) = _mm_unpacklo_epi64(x, y.0);
        fn zip_high64(x, y: Self) = _mm_unpackhi_epi64(x, y.0);
        fn pin(x) = pin128(x);
    }

    /// With integer vectors, the compiler would turn this shuffle into three.
    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        // SAFETY: the word proves SSE2.
        Self(unsafe {
            let (x, y) =
                (opaque_floats(_mm_castsi128_ps(self.0)), opaque_floats(_mm_castsi128_ps(other.0)));
            _mm_castps_si128(_mm_shuffle_ps::<COLUMNS>(x, y))
        })
    }

    #[inline(always)]
    fn scatter(self, mut sink: impl FnMut(usize, Bytes16)) {
        sink(0, to_block(self.0));
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Bytes16; 4]) {
        sums[0] = to_block((self ^ Self(from_block(sums[0]))).0);
    }
}
