//! The operations on each x86 register width.
//!
//! Only the proofs in `lanes` make these words, so holding one shows that the CPU has its
//! instructions.

use super::arch::*;
use super::barriers::{as_floats, opaque256, opaque512, pin128, pin256};
use crate::lanes::{Block, Chunk, Word, join};
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

#[derive(Clone, Copy)]
pub(super) struct Xmm(pub(super) __m128i);

#[derive(Clone, Copy)]
pub(super) struct Ymm(pub(super) __m256i);

#[derive(Clone, Copy)]
pub(super) struct Zmm(pub(super) __m512i);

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

#[inline(always)]
pub(super) fn from_block(block: Block) -> __m128i {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(block) }
}

#[inline(always)]
pub(super) fn to_block(register: __m128i) -> Block {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(register) }
}

impl BitXor for Xmm {
    type Output = Self;
    intrinsics! { fn bitxor(x, y: Self) = _mm_xor_si128(x, y.0); }
}

impl BitAnd for Xmm {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = _mm_and_si128(x, y.0); }
}

impl Word for Xmm {
    const LANES: usize = 1;

    intrinsics! {
        fn pin(x) = pin128(x);
        fn finish(x, key: Self) = _mm_aesenc_si128(x, key.0);
        fn finish_last(x, key: Self) = _mm_aesenclast_si128(x, key.0);
        fn finish_inv(x, key: Self) = _mm_aesdec_si128(x, key.0);
        fn finish_inv_last(x, key: Self) = _mm_aesdeclast_si128(x, key.0);
        fn inv_mix(x) = _mm_aesimc_si128(x);
        fn zip_low32(x, y: Self) = _mm_unpacklo_epi32(x, y.0);
        fn zip_high32(x, y: Self) = _mm_unpackhi_epi32(x, y.0);
        fn zip_low64(x, y: Self) = _mm_unpacklo_epi64(x, y.0);
        fn zip_high64(x, y: Self) = _mm_unpackhi_epi64(x, y.0);
        fn shuffle(x, indices: &Block) = _mm_shuffle_epi8(x, from_block(*indices));
        fn blend(x, y: Self, mask: &Block) = _mm_blendv_epi8(x, y.0, from_block(*mask));
        fn add64(x, y: Self) = _mm_add_epi64(x, y.0);
        fn shl64(x, bits: u32) = _mm_sll_epi64(x, _mm_cvtsi32_si128(bits as i32));
        fn shr64(x, bits: u32) = _mm_srl_epi64(x, _mm_cvtsi32_si128(bits as i32));
    }

    /// On integers the compiler would make three shuffles of this one.
    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        // SAFETY: the word proves SSE2.
        Self(unsafe {
            let (x, y) = (as_floats(self.0), as_floats(other.0));
            _mm_castps_si128(_mm_shuffle_ps::<COLUMNS>(x, y))
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        sink(0, to_block(self.0));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Chunk)) {
        sink(0, join(to_block(low.0), to_block(high.0)));
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Block; 4]) {
        sums[0] = to_block((self ^ Self(from_block(sums[0]))).0);
    }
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
        fn pin(x) = pin256(x);
        fn finish(x, key: Self) = _mm256_aesenc_epi128(x, key.0);
        fn finish_last(x, key: Self) = _mm256_aesenclast_epi128(x, key.0);
        fn finish_inv(x, key: Self) = _mm256_aesdec_epi128(x, key.0);
        fn finish_inv_last(x, key: Self) = _mm256_aesdeclast_epi128(x, key.0);
        // There is no wide AESIMC.
        fn inv_mix(x) = {
            let zero = _mm256_setzero_si256();
            _mm256_aesdec_epi128(_mm256_aesenclast_epi128(x, zero), zero)
        };
        fn zip_low32(x, y: Self) = _mm256_unpacklo_epi32(x, y.0);
        fn zip_high32(x, y: Self) = _mm256_unpackhi_epi32(x, y.0);
        fn zip_low64(x, y: Self) = _mm256_unpacklo_epi64(x, y.0);
        fn zip_high64(x, y: Self) = _mm256_unpackhi_epi64(x, y.0);
        fn shuffle(x, indices: &Block) =
            _mm256_shuffle_epi8(x, _mm256_broadcastsi128_si256(from_block(*indices)));
        fn blend(x, y: Self, mask: &Block) =
            _mm256_blendv_epi8(x, y.0, _mm256_broadcastsi128_si256(from_block(*mask)));
        fn add64(x, y: Self) = _mm256_add_epi64(x, y.0);
        fn shl64(x, bits: u32) = _mm256_sll_epi64(x, _mm_cvtsi32_si128(bits as i32));
        fn shr64(x, bits: u32) = _mm256_srl_epi64(x, _mm_cvtsi32_si128(bits as i32));
    }

    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        // SAFETY: the word proves AVX.
        Self(unsafe {
            let (x, y) = (_mm256_castsi256_ps(self.0), _mm256_castsi256_ps(other.0));
            _mm256_castps_si256(_mm256_shuffle_ps::<COLUMNS>(x, y))
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        let [a, b] = self.blocks();
        sink(0, a);
        sink(1, b);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Chunk)) {
        sink(0, join(low.blocks()[0], high.blocks()[0]));
        // SAFETY: the words prove AVX2, and a `__m256i` is 32 plain bytes.
        sink(1, unsafe {
            transmute::<__m256i, Chunk>(opaque256(_mm256_permute2x128_si256::<0x31>(low.0, high.0)))
        });
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Block; 4]) {
        let sums = sums.as_mut_ptr().cast();
        // SAFETY: the word proves AVX2, and `sums` has 64 bytes.
        unsafe { _mm256_storeu_si256(sums, _mm256_xor_si256(_mm256_loadu_si256(sums), self.0)) };
    }

    /// No move between lanes: each whole word lands with its high lane in place, and a later store
    /// covers its low lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter_adjacent<const W: usize>(words: [Self; W], blocks: &mut [Block]) {
        let blocks = &mut blocks[..2 * W];
        for i in (0..W).rev() {
            // SAFETY: the word proves AVX, and the store covers exactly the two blocks.
            unsafe {
                _mm256_storeu_si256(blocks[W + i - 1..][..2].as_mut_ptr().cast(), words[i].0)
            };
        }
        for i in 0..W {
            blocks[i] = words[i].blocks()[0];
        }
    }
}

impl Ymm {
    #[inline(always)]
    fn blocks(self) -> [Block; 2] {
        // SAFETY: the word proves AVX2.
        let (a, b) =
            unsafe { (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)) };
        [to_block(a), to_block(b)]
    }
}

impl BitXor for Zmm {
    type Output = Self;
    intrinsics! { fn bitxor(x, y: Self) = _mm512_xor_si512(x, y.0); }
}

impl BitAnd for Zmm {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = _mm512_and_si512(x, y.0); }
}

impl Word for Zmm {
    const LANES: usize = 4;

    intrinsics! {
        fn finish(x, key: Self) = _mm512_aesenc_epi128(x, key.0);
        fn finish_last(x, key: Self) = _mm512_aesenclast_epi128(x, key.0);
        fn finish_inv(x, key: Self) = _mm512_aesdec_epi128(x, key.0);
        fn finish_inv_last(x, key: Self) = _mm512_aesdeclast_epi128(x, key.0);
        fn inv_mix(x) = {
            let zero = _mm512_setzero_si512();
            _mm512_aesdec_epi128(_mm512_aesenclast_epi128(x, zero), zero)
        };
        fn zip_low32(x, y: Self) = _mm512_unpacklo_epi32(x, y.0);
        fn zip_high32(x, y: Self) = _mm512_unpackhi_epi32(x, y.0);
        fn zip_low64(x, y: Self) = _mm512_unpacklo_epi64(x, y.0);
        fn zip_high64(x, y: Self) = _mm512_unpackhi_epi64(x, y.0);
        fn shuffle(x, indices: &Block) =
            _mm512_shuffle_epi8(x, _mm512_broadcast_i32x4(from_block(*indices)));
        fn blend(x, y: Self, mask: &Block) = {
            let mask = _mm512_movepi8_mask(_mm512_broadcast_i32x4(from_block(*mask)));
            // The compiler would merge it with a shuffle after it, into twice the shuffles.
            opaque512(_mm512_mask_blend_epi8(mask, x, y.0))
        };
        fn add64(x, y: Self) = _mm512_add_epi64(x, y.0);
        fn shl64(x, bits: u32) = _mm512_sll_epi64(x, _mm_cvtsi32_si128(bits as i32));
        fn shr64(x, bits: u32) = _mm512_srl_epi64(x, _mm_cvtsi32_si128(bits as i32));
    }

    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        // SAFETY: the word proves AVX-512 F.
        Self(unsafe {
            let (x, y) = (_mm512_castsi512_ps(self.0), _mm512_castsi512_ps(other.0));
            _mm512_castps_si512(_mm512_shuffle_ps::<COLUMNS>(x, y))
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        let [ab, cd] = self.halves();
        let ([a, b], [c, d]) = (ab.blocks(), cd.blocks());
        sink(0, a);
        sink(1, b);
        sink(2, c);
        sink(3, d);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Chunk)) {
        // SAFETY: the words prove AVX-512 F, and a `__m256i` is 32 plain bytes.
        unsafe {
            let front = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11);
            let back = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
            let [a, b] = Self(_mm512_permutex2var_epi64(low.0, front, high.0)).halves();
            let [c, d] = Self(_mm512_permutex2var_epi64(low.0, back, high.0)).halves();
            sink(0, transmute::<__m256i, Chunk>(a.0));
            sink(1, transmute::<__m256i, Chunk>(b.0));
            sink(2, transmute::<__m256i, Chunk>(c.0));
            sink(3, transmute::<__m256i, Chunk>(d.0));
        }
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Block; 4]) {
        let sums = sums.as_mut_ptr().cast();
        // SAFETY: the word proves AVX-512 F, and `sums` has 64 bytes.
        unsafe { _mm512_storeu_si512(sums, _mm512_xor_si512(_mm512_loadu_si512(sums), self.0)) };
    }
}

impl Zmm {
    #[inline(always)]
    fn halves(self) -> [Ymm; 2] {
        // SAFETY: the word proves AVX-512 F, and all that a `Ymm` needs.
        unsafe {
            [Ymm(_mm512_castsi512_si256(self.0)), Ymm(_mm512_extracti64x4_epi64::<1>(self.0))]
        }
    }
}
