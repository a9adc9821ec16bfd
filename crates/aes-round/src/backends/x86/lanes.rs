//! The proof of each x86 register width, and the loads that it allows.
//!
//! Each `new` has `#[target_feature]`, so safe code can call it only where the features are on.

use super::arch::*;
use super::barriers::opaque256;
use super::words::{Xmm, Ymm, Zmm, from_block, to_block};
use crate::lanes::{Block, Chunk, Lanes, OneLane, halves};

#[derive(Clone, Copy)]
pub(super) struct Aes128(());

#[derive(Clone, Copy)]
pub(super) struct Vaes256(());

#[derive(Clone, Copy)]
pub(super) struct Vaes512(());

impl Aes128 {
    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,sse4.1")]
    pub(super) fn new() -> Self {
        Self(())
    }
}

impl Vaes256 {
    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,avx2,vaes")]
    pub(super) fn new() -> Self {
        Self(())
    }
}

impl Vaes512 {
    #[inline]
    #[target_feature(enable = "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl")]
    pub(super) fn new() -> Self {
        Self(())
    }
}

impl Lanes for Aes128 {
    type Word = Xmm;
    type One = Self;

    const REGISTERS: usize = 16;

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Block) -> Xmm {
        Xmm(from_block(*block))
    }
}

impl OneLane for Aes128 {
    #[inline(always)]
    fn store(self, word: Xmm) -> Block {
        to_block(word.0)
    }

    #[inline(always)]
    fn clmul(self, a: Xmm, b: Xmm) -> Xmm {
        // SAFETY: `self` proves PCLMULQDQ.
        Xmm(unsafe { _mm_clmulepi64_si128::<0>(a.0, b.0) })
    }
}

impl Lanes for Vaes256 {
    type Word = Ymm;
    type One = Aes128;

    const REGISTERS: usize = 16;

    #[inline(always)]
    fn one(self) -> Aes128 {
        Aes128(())
    }

    #[inline(always)]
    fn splat(self, block: &Block) -> Ymm {
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_broadcastsi128_si256(from_block(*block)) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Ymm {
        let (a, b) = (from_block(block(0)), from_block(block(1)));
        // SAFETY: `self` proves AVX2.
        Ymm(unsafe { _mm256_setr_m128i(a, b) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather2(self, mut chunk: impl FnMut(usize) -> Chunk) -> [Ymm; 2] {
        let [a0, a1] = self.one().splat2(&chunk(0));
        let [b0, b1] = self.splat2(&chunk(1));
        // SAFETY: `self` proves AVX2.
        unsafe { [Ymm(with_low_lane(b0.0, a0.0)), Ymm(with_low_lane(b1.0, a1.0))] }
    }
}

impl Lanes for Vaes512 {
    type Word = Zmm;
    type One = Aes128;

    const REGISTERS: usize = 32;

    #[inline(always)]
    fn one(self) -> Aes128 {
        Aes128(())
    }

    #[inline(always)]
    fn splat(self, block: &Block) -> Zmm {
        // SAFETY: `self` proves AVX-512 F.
        Zmm(unsafe { _mm512_broadcast_i32x4(from_block(*block)) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Zmm {
        let (a, b) = (from_block(block(0)), from_block(block(1)));
        let (c, d) = (from_block(block(2)), from_block(block(3)));
        // SAFETY: `self` proves AVX-512 F.
        Zmm(unsafe { concat(_mm256_setr_m128i(a, b), _mm256_setr_m128i(c, d)) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather2(self, mut chunk: impl FnMut(usize) -> Chunk) -> [Zmm; 2] {
        // SAFETY: `self` proves AVX-512 F.
        unsafe {
            let ab = concat(from_chunk(&chunk(0)), from_chunk(&chunk(1)));
            let cd = concat(from_chunk(&chunk(2)), from_chunk(&chunk(3)));
            let low = _mm512_shuffle_i64x2::<0b10_00_10_00>(ab, cd);
            let high = _mm512_shuffle_i64x2::<0b11_01_11_01>(ab, cd);
            [Zmm(low), Zmm(high)]
        }
    }
}

/// On Zen 3 a move between lanes takes the place of an AES round, even from memory. A broadcasting
/// load and a blend do not.
#[inline]
#[target_feature(enable = "avx2")]
fn with_low_lane(broadcast: __m256i, low: __m128i) -> __m256i {
    _mm256_blend_epi32::<0x0f>(opaque256(broadcast), opaque256(_mm256_zextsi128_si256(low)))
}

#[inline]
#[target_feature(enable = "avx")]
fn from_chunk(chunk: &Chunk) -> __m256i {
    let [low, high] = halves(chunk);
    _mm256_setr_m128i(from_block(*low), from_block(*high))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn concat(low: __m256i, high: __m256i) -> __m512i {
    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
}
