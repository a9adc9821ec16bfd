//! AVX2: sixteen words at a time.

use super::align_stack;
use super::arch::*;
use crate::constants::SBOX;
use crate::engine::Kernel;
use crate::planes::{NIBBLE_TABLES, Planes};
use core::mem::transmute;

#[target_feature(enable = "avx2")]
pub(super) fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    align_stack::<__m256i>();
    kernel.run(Avx2(()))
}

/// Proof that the CPU has AVX2: only [`run_avx2`] makes one.
#[derive(Clone, Copy)]
struct Avx2(());

impl Avx2 {
    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2, and half a register is 16 plain bytes.
        unsafe { _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*entries)) }
    }
}

impl Planes for Avx2 {
    const WORDS: usize = 16;
    type Vector = __m256i;
    /// The shuffle indices of the low and the high nibble.
    type Plane = [__m256i; 2];
    type Sums = __m256i;

    #[inline(always)]
    fn planes(self, words: &[[u8; 8]]) -> [Self::Plane; 8] {
        let pairs = words[..16].as_flattened().as_chunks::<16>().0;
        // SAFETY: `self` proves AVX2, and a register is 32 plain bytes.
        unsafe {
            // Transpose 16-bit units, with words 0 to 7 in the low half of each register.
            let mut x = [_mm256_setzero_si256(); 4];
            for i in 0..4 {
                x[i] = transmute::<[[u8; 16]; 2], __m256i>([pairs[i], pairs[i + 4]]);
            }
            for _ in 0..3 {
                x = [
                    _mm256_unpacklo_epi16(x[0], x[2]),
                    _mm256_unpackhi_epi16(x[0], x[2]),
                    _mm256_unpacklo_epi16(x[1], x[3]),
                    _mm256_unpackhi_epi16(x[1], x[3]),
                ];
            }
            // The top bit makes a shuffle clear the high byte of each lane.
            let (nibble, top) = (_mm256_set1_epi16(15), _mm256_set1_epi16(i16::MIN));
            let mut planes = [[top; 2]; 8];
            for i in 0..4 {
                for n in 0..4 {
                    planes[2 * i + n / 2][n % 2] =
                        _mm256_or_si256(_mm256_and_si256(x[i], nibble), top);
                    x[i] = _mm256_srli_epi16::<4>(x[i]);
                }
            }
            planes
        }
    }

    #[inline(always)]
    fn weigh(self, plane: &Self::Plane, c: usize, p: usize) -> __m256i {
        let [low, high] = &NIBBLE_TABLES[c][p];
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_add_epi16(
                _mm256_shuffle_epi8(self.table(low), plane[0]),
                _mm256_shuffle_epi8(self.table(high), plane[1]),
            )
        }
    }

    #[inline(always)]
    fn butterfly(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_add_epi16(a, b), _mm256_sub_epi16(a, b)] }
    }

    #[inline(always)]
    fn shift<const BITS: i32>(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_slli_epi16::<BITS>(a) }
    }

    #[inline(always)]
    fn fold(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_sub_epi16(_mm256_and_si256(a, _mm256_set1_epi16(255)), _mm256_srai_epi16::<8>(a))
        }
    }

    #[inline(always)]
    fn zero_sums(self) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn multiply_add(self, sums: __m256i, y: __m256i, key: &[i16]) -> __m256i {
        let key = key.as_chunks().0[0];
        // SAFETY: `self` proves AVX2, and a register is 16 plain integers.
        unsafe {
            _mm256_add_epi32(sums, _mm256_madd_epi16(y, transmute::<[i16; 16], __m256i>(key)))
        }
    }

    #[inline(always)]
    fn totals(self, s: [__m256i; 8]) -> [i32; 8] {
        // SAFETY: `self` proves AVX2, and a register is 8 plain integers.
        unsafe {
            // Sums of neighbours would compile to PHADDD, which is slower.
            let mut twos = [s[0]; 4];
            for i in 0..4 {
                let (a, b) = (s[2 * i], s[2 * i + 1]);
                twos[i] =
                    _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            }
            let mut fours = [s[0]; 2];
            for i in 0..2 {
                let (a, b) = (twos[2 * i], twos[2 * i + 1]);
                fours[i] = _mm256_add_epi32(
                    _mm256_blend_epi32::<0xcc>(a, b),
                    _mm256_alignr_epi8::<8>(b, a),
                );
            }
            let [a, b] = fours;
            transmute(_mm256_add_epi32(
                _mm256_blend_epi32::<0xf0>(a, b),
                _mm256_permute2x128_si256::<0x21>(a, b),
            ))
        }
    }

    #[inline(always)]
    fn sbox(self, bytes: &mut [u8; 256]) {
        let chunks = &mut bytes.as_chunks_mut::<32>().0[..7];
        // SAFETY: `self` proves AVX2, and a register is 32 plain bytes.
        unsafe {
            let mut results = [_mm256_setzero_si256(); 7];
            let mut x = results;
            for i in 0..7 {
                x[i] = transmute::<[u8; 32], __m256i>(chunks[i]);
            }
            for row in SBOX.as_chunks().0 {
                for i in 0..7 {
                    // Only an index below 16 keeps its top bit clear, and the others give zero.
                    let index = _mm256_adds_epu8(x[i], _mm256_set1_epi8(0x70));
                    results[i] =
                        _mm256_or_si256(results[i], _mm256_shuffle_epi8(self.table(row), index));
                    x[i] = _mm256_sub_epi8(x[i], _mm256_set1_epi8(16));
                }
            }
            for i in 0..7 {
                chunks[i] = transmute::<__m256i, [u8; 32]>(results[i]);
            }
        }
    }
}
