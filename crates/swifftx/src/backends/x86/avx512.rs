//! AVX-512: two words at a time, with `c` across the 64-bit lanes.
//!
//! One GFNI step moves the bits for all eight `c`, and dot products of bytes do the rest of the
//! transform. The first four bytes of a word give `E` and the last four `O`; then outputs `i` and
//! `i + 32` are `E + O` and `E - O`.

use super::align_stack;
use super::arch::*;
use crate::constants::SBOX;
use crate::engine::{Engine, Kernel};
use crate::tables::{KeyTables, destination, negated, pair_lane, weight};
use core::mem::transmute;

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vbmi,avx512vnni,gfni")]
pub(super) fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    align_stack::<__m512i>();
    kernel.run(Avx512(()))
}

/// Proof that the CPU has the features above: only [`run_avx512`] makes one.
#[derive(Clone, Copy)]
struct Avx512(());

#[repr(C, align(64))]
struct Tables {
    /// The GFNI matrix of `perm_c`.
    matrices: [[u8; 8]; 8],
    /// `M_c` in each byte.
    masks: [[u8; 8]; 8],
    /// By half of the word and `d`: four weights for each `c`, twice.
    weights: [[[[i8; 8]; 8]; 4]; 2],
    /// What each dot product starts from: it cancels `M_c` and keeps the sum in 0..2^24.
    starts: [[[[i32; 2]; 8]; 4]; 2],
    /// The 16-bit lane of two registers that holds each of 32 outputs.
    order: [u16; 32],
}

static TABLES: Tables = {
    let mut t = Tables {
        matrices: [[0; 8]; 8],
        masks: [[0; 8]; 8],
        weights: [[[[0; 8]; 8]; 4]; 2],
        starts: [[[[257 * 2048; 2]; 8]; 4]; 2],
        order: [0; 32],
    };
    let mut n = 0;
    while n < 32 * 8 {
        let (i, p) = (n / 8, n % 8);
        let (c, d, weight) = (i % 8, i / 8, weight(i, p));
        t.matrices[c][7 - destination(c, p)] = 1 << p;
        t.masks[c][p] = negated(c);
        t.weights[p / 4][d][c][p % 4] = weight as i8;
        t.weights[p / 4][d][c][p % 4 + 4] = weight as i8;
        t.starts[p / 4][d][c] = [t.starts[p / 4][d][c][0] - negated(c) as i32 * weight as i32; 2];
        t.order[i] = 2 * pair_lane(i) as u16;
        n += 1;
    }
    t
};

/// An integer, or an array of them.
///
/// # Safety
/// Every byte of the type must be initialized.
unsafe trait Integers {}

// SAFETY: an integer has no padding.
unsafe impl Integers for u8 {}
// SAFETY: likewise.
unsafe impl Integers for i8 {}
// SAFETY: likewise.
unsafe impl Integers for u16 {}
// SAFETY: likewise.
unsafe impl Integers for i16 {}
// SAFETY: likewise.
unsafe impl Integers for i32 {}
// SAFETY: an array has none between its elements.
unsafe impl<T: Integers, const N: usize> Integers for [T; N] {}

impl Avx512 {
    #[inline(always)]
    fn load<T: Integers>(self, value: &T) -> __m512i {
        const { assert!(size_of::<T>() == 64) };
        // SAFETY: the load covers exactly `value`, which has no padding, and a register is 64 plain bytes.
        unsafe { transmute::<[u8; 64], __m512i>(*core::ptr::from_ref(value).cast()) }
    }

    /// Takes 0..2^24 to -255..=510 with the same residue: the bytes count as 1, -1 and 1.
    #[inline(always)]
    fn fold(self, x: __m512i) -> __m512i {
        // SAFETY: `self` proves VNNI.
        unsafe { _mm512_dpbusd_epi32(_mm512_setzero_si512(), x, _mm512_set1_epi32(0x0001_ff01)) }
    }

    /// `E` or `O` for all `i` below 32, from one half of each of two words.
    #[inline(always)]
    fn half_transform(self, half: usize, bytes: i64) -> [__m512i; 2] {
        // SAFETY: `self` proves the features.
        unsafe {
            let moved = _mm512_gf2p8affine_epi64_epi8::<0>(
                _mm512_set1_epi64(bytes),
                self.load(&TABLES.matrices),
            );
            let u = _mm512_xor_si512(moved, self.load(&TABLES.masks));
            let mut y = [u; 4];
            for d in 0..4 {
                let (start, weights) =
                    (self.load(&TABLES.starts[half][d]), self.load(&TABLES.weights[half][d]));
                y[d] = self.fold(_mm512_dpbusd_epi32(start, u, weights));
            }
            [_mm512_packs_epi32(y[0], y[1]), _mm512_packs_epi32(y[2], y[3])]
        }
    }
}

impl Engine for Avx512 {
    /// In their natural order, 16 bits each.
    type Elements = [__m512i; 2];

    #[inline(always)]
    fn swifft<const K: usize>(
        self,
        input: &[u8; 256],
        words: usize,
        keys: [&KeyTables; K],
    ) -> [Self::Elements; K] {
        // SAFETY: `self` proves the features, and a register is 8 plain integers.
        unsafe {
            // For each pair of words: the first halves of both, then the second halves.
            let mut halves = [[0_i64; 8]; 4];
            for (halves, chunk) in halves.iter_mut().zip(input.as_chunks::<64>().0) {
                *halves = transmute::<__m512i, [i64; 8]>(_mm512_shuffle_epi32::<0b11_01_10_00>(
                    self.load(chunk),
                ));
            }
            // 32 products of at most 1020 * 128 keep these in 0..2^24.
            let mut sums = [[_mm512_set1_epi32(257 * 32000); 4]; K];
            for pair in 0..words.div_ceil(2) {
                let e = self.half_transform(0, halves.as_flattened()[2 * pair]);
                let o = self.half_transform(1, halves.as_flattened()[2 * pair + 1]);
                let y = [
                    _mm512_add_epi16(e[0], o[0]),
                    _mm512_add_epi16(e[1], o[1]),
                    _mm512_sub_epi16(e[0], o[0]),
                    _mm512_sub_epi16(e[1], o[1]),
                ];
                for k in 0..K {
                    let key = keys[k].pairs[pair].as_chunks::<16>().0;
                    for r in 0..4 {
                        sums[k][r] = _mm512_dpwssd_epi32(sums[k][r], y[r], self.load(&key[r]));
                    }
                }
            }

            let (modulus, order) = (_mm512_set1_epi16(257), self.load(&TABLES.order));
            let mut z = [[modulus; 2]; K];
            for k in 0..K {
                for r in 0..2 {
                    let t = _mm512_permutex2var_epi16(
                        self.fold(sums[k][2 * r]),
                        order,
                        self.fold(sums[k][2 * r + 1]),
                    );
                    let t = _mm512_min_epu16(t, _mm512_add_epi16(t, modulus));
                    z[k][r] = _mm512_min_epu16(t, _mm512_sub_epi16(t, modulus));
                }
            }
            z
        }
    }

    #[inline(always)]
    fn to_values(self, z: Self::Elements) -> [u16; 64] {
        // SAFETY: both types are 128 plain bytes.
        unsafe { transmute(z) }
    }

    #[inline(always)]
    fn convert_to_bytes(self, mut z: Self::Elements) -> ([u8; 64], u8) {
        // SAFETY: `self` proves the features, and a register is 64 plain bytes.
        unsafe {
            // Join two digits, then four, then eight.
            for z in &mut z {
                let twos = _mm512_madd_epi16(*z, _mm512_set1_epi32(257 << 16 | 1));
                let upper =
                    _mm512_mul_epu32(_mm512_srli_epi64::<32>(twos), _mm512_set1_epi64(257 * 257));
                *z = _mm512_add_epi64(upper, _mm512_maskz_mov_epi32(0x5555, twos));
            }
            let low =
                _mm512_permutex2var_epi64(z[0], _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), z[1]);
            let high =
                _mm512_permutex2var_epi64(z[0], _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), z[1]);
            let v =
                _mm512_add_epi64(low, _mm512_mullo_epi64(high, _mm512_set1_epi64(257_i64.pow(4))));
            // The sum wrapped if its top digit is at least 128 and its top bit is clear.
            let large = _mm512_cmpge_epu64_mask(high, _mm512_set1_epi64(128 * 257_i64.pow(3)));
            (transmute::<__m512i, [u8; 64]>(v), large & !_mm512_movepi64_mask(v))
        }
    }

    #[inline(always)]
    fn substitute(self, bytes: &mut [u8; 256]) {
        let rows = SBOX.as_chunks::<64>().0;
        for chunk in bytes.as_chunks_mut::<64>().0 {
            let x = self.load(chunk);
            // SAFETY: `self` proves the features, and a register is 64 plain bytes.
            *chunk = unsafe {
                let low = _mm512_permutex2var_epi8(self.load(&rows[0]), x, self.load(&rows[1]));
                let high = _mm512_permutex2var_epi8(self.load(&rows[2]), x, self.load(&rows[3]));
                transmute::<__m512i, [u8; 64]>(_mm512_mask_blend_epi8(
                    _mm512_movepi8_mask(x),
                    low,
                    high,
                ))
            };
        }
    }
}
