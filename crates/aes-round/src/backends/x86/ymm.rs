//! The 256-bit register.
//!
//! On Zen 3 a cross-lane move takes the issue slot of an AES round, even when it is a load or a store. So loads
//! use broadcasts and blends, and stores overlap.

use super::arch::*;
use super::barriers::{opaque128, opaque256, pin256};
use super::xmm::{Aes128, LAST_BYTE_ONE, from_block, intrinsics, to_block};
use crate::bytes::{Bytes16, Bytes32, join};
use crate::lanes::{Lanes, one_register};
use crate::tuning::Tuning;
use crate::unroll;
use crate::word::Word;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

/// Proof of 256-bit VAES.
#[derive(Clone, Copy)]
pub(super) struct Vaes256(Aes128);

#[derive(Clone, Copy)]
pub(super) struct Ymm(pub(super) __m256i);

impl Vaes256 {
    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,avx2,vaes")]
    pub(super) fn new() -> Self {
        Self(Aes128::new())
    }
}

impl Lanes for Vaes256 {
    type Word = Ymm;
    type Half = Aes128;
    type One = Aes128;

    const TUNING: Tuning = Tuning::VAES256;

    one_register!();

    #[inline(always)]
    fn half(self) -> Aes128 {
        self.0
    }

    #[inline(always)]
    fn one(self) -> Aes128 {
        self.0
    }

    #[inline(always)]
    fn splat(self, block: &Bytes16) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_broadcastsi128_si256(from_block(*block)) })
    }

    #[inline(always)]
    fn gather(self, mut block: impl FnMut(usize) -> Bytes16) -> Ymm {
        let (a, b) = (from_block(block(0)), from_block(block(1)));
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_setr_m128i(a, b) })
    }

    #[inline(always)]
    fn gather2(self, mut piece: impl FnMut(usize) -> Bytes32) -> [Ymm; 2] {
        let [a0, a1] = self.one().splat2(&piece(0));
        let [b0, b1] = self.splat2(&piece(1));
        // SAFETY: `self` proves AVX2.
        unsafe { [Ymm(with_low_lane(b0.0, a0.0)), Ymm(with_low_lane(b1.0, a1.0))] }
    }

    #[inline(always)]
    fn increment(self, word: Ymm) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_add_epi64(word.0, self.splat(&LAST_BYTE_ONE).0) })
    }

    #[inline(always)]
    fn shl64(self, word: Ymm, bits: u32) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_sll_epi64(word.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shr64(self, word: Ymm, bits: u32) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_srl_epi64(word.0, _mm_cvtsi32_si128(bits as i32)) })
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn with_low_lane(broadcast: __m256i, low: __m128i) -> __m256i {
    _mm256_blend_epi32::<0x0f>(opaque256(broadcast), opaque256(_mm256_zextsi128_si256(low)))
}

impl BitXor for Ymm {
    type Output = Self;
    intrinsics! { fn bitxor(x, y: Self) = _mm256_xor_si256(x, y.0); }
}

impl BitAnd for Ymm {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = _mm256_and_si256(x, y.0); }
}

impl Word for Ymm {
    const LANES: usize = 2;

    intrinsics! {
        fn complete(x, key: Self) = _mm256_aesenc_epi128(x, key.0);
        fn complete_last(x, key: Self) = _mm256_aesenclast_epi128(x, key.0);
        fn complete_inv(x, key: Self) = _mm256_aesdec_epi128(x, key.0);
        fn complete_inv_last(x, key: Self) = _mm256_aesdeclast_epi128(x, key.0);
        fn shuffle(x, indices: &Bytes16) =
            _mm256_shuffle_epi8(x, _mm256_broadcastsi128_si256(from_block(*indices)));
        fn shuffle_by(x, indices: Self) = _mm256_shuffle_epi8(x, indices.0);
        fn select(x, y: Self, mask: Self) = _mm256_blendv_epi8(x, y.0, mask.0);
        fn blend(x, y: Self, mask: &Bytes16) =
            _mm256_blendv_epi8(x, y.0, _mm256_broadcastsi128_si256(from_block(*mask)));
        fn zip_low32(x, y: Self) = _mm256_unpacklo_epi32(x, y.0);
        fn zip_high32(x, y: Self) = _mm256_unpackhi_epi32(x, y.0);
        fn zip_low64(x, y: Self) = _mm256_unpacklo_epi64(x, y.0);
        fn zip_high64(x, y: Self) = _mm256_unpackhi_epi64(x, y.0);
        fn pin(x) = pin256(x);
    }

    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        // SAFETY: the word proves AVX.
        Self(unsafe {
            let (x, y) = (_mm256_castsi256_ps(self.0), _mm256_castsi256_ps(other.0));
            _mm256_castps_si256(_mm256_shuffle_ps::<COLUMNS>(x, y))
        })
    }

    #[inline(always)]
    fn scatter(self, mut sink: impl FnMut(usize, Bytes16)) {
        let [a, b] = self.blocks();
        sink(0, a);
        sink(1, b);
    }

    #[inline(always)]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Bytes32)) {
        // SAFETY: the words prove AVX. The barrier keeps the compiler from merging two stores into a cross-lane
        // move and one store.
        let first_high = unsafe { opaque128(_mm256_castsi256_si128(high.0)) };
        sink(0, join(low.blocks()[0], to_block(first_high)));
        // SAFETY: the words prove AVX2.
        let second = unsafe { opaque256(_mm256_permute2x128_si256::<0x31>(low.0, high.0)) };
        sink(1, Self(second).bytes());
    }

    /// Each word is stored whole, with its high lane in the right place. A later store overwrites its low lane.
    #[inline(always)]
    fn scatter_adjacent<const W: usize>(words: [Self; W], blocks: &mut [Bytes16]) {
        let blocks = &mut blocks[..2 * W];
        if const { W == 1 } {
            return blocks.as_chunks_mut().0[0] = words[0].all_blocks();
        }
        unroll!(W, |from_last| {
            let i = W - 1 - from_last;
            blocks[W + i - 1..].as_chunks_mut().0[0] = words[i].all_blocks();
        });
        unroll!(W, |i| blocks[i] = words[i].blocks()[0]);
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Bytes16; 4]) {
        let sum = &mut sums.as_chunks_mut().0[0];
        // SAFETY: both types are 32 plain bytes.
        *sum = (Self(unsafe { transmute::<[Bytes16; 2], __m256i>(*sum) }) ^ self).all_blocks();
    }
}

impl Ymm {
    #[inline(always)]
    pub(super) fn blocks(self) -> [Bytes16; 2] {
        // SAFETY: the word proves AVX2.
        let (a, b) =
            unsafe { (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)) };
        [to_block(a), to_block(b)]
    }

    /// The word as an array, so that it is written with one store. The store intrinsics check their pointers
    /// under debug assertions, which forces the kernel's variables into memory.
    #[inline(always)]
    fn all_blocks(self) -> [Bytes16; 2] {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> Bytes32 {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(self.0) }
    }
}
