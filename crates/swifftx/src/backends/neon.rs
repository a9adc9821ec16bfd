//! NEON: eight words at a time. This module is compiled only where the target always has it.

use crate::constants::SBOX;
use crate::engine::Kernel;
use crate::planes::{NIBBLE_TABLES, Planes};
use core::arch::aarch64::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hardware;

impl Hardware {
    #[inline]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        core::iter::once(Self)
    }

    pub(super) fn name(self) -> &'static str {
        "neon"
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Planes for Hardware {
    const WORDS: usize = 8;
    type Vector = int16x8_t;
    /// The table indices of the low and the high nibble.
    type Plane = [uint8x16_t; 2];
    type Sums = int32x4_t;

    #[inline(always)]
    fn planes(self, words: &[[u8; 8]]) -> [Self::Plane; 8] {
        // SAFETY: the target has NEON, and the load covers exactly the 8 words, at any alignment.
        unsafe {
            let uint8x16x4_t(a, b, c, d) = vld1q_u8_x4(words[..8].as_ptr().cast());
            let [a, b, c, d] = [
                vreinterpretq_u16_u8(a),
                vreinterpretq_u16_u8(b),
                vreinterpretq_u16_u8(c),
                vreinterpretq_u16_u8(d),
            ];
            let (even, odd) =
                ([vuzp1q_u16(a, b), vuzp1q_u16(c, d)], [vuzp2q_u16(a, b), vuzp2q_u16(c, d)]);
            let mut x = [
                vuzp1q_u16(even[0], even[1]),
                vuzp1q_u16(odd[0], odd[1]),
                vuzp2q_u16(even[0], even[1]),
                vuzp2q_u16(odd[0], odd[1]),
            ];
            // An index out of range makes the look-up clear the high byte of each lane.
            let mut planes = [[vdupq_n_u8(0); 2]; 8];
            for n in 0..16 {
                let index = vbslq_u16(vdupq_n_u16(15), x[n / 4], vdupq_n_u16(0x8000));
                planes[n / 2][n % 2] = vreinterpretq_u8_u16(index);
                x[n / 4] = vshrq_n_u16::<4>(x[n / 4]);
            }
            planes
        }
    }

    #[inline(always)]
    fn weigh(self, plane: &Self::Plane, c: usize, p: usize) -> int16x8_t {
        let [low, high] = &NIBBLE_TABLES[c][p];
        // SAFETY: the target has NEON, and each load covers exactly one table.
        unsafe {
            let low = vqtbl1q_u8(vld1q_u8(low.as_ptr()), plane[0]);
            let high = vqtbl1q_u8(vld1q_u8(high.as_ptr()), plane[1]);
            vaddq_s16(vreinterpretq_s16_u8(low), vreinterpretq_s16_u8(high))
        }
    }

    #[inline(always)]
    fn butterfly(self, a: int16x8_t, b: int16x8_t) -> [int16x8_t; 2] {
        // SAFETY: the target has NEON.
        unsafe { [vaddq_s16(a, b), vsubq_s16(a, b)] }
    }

    #[inline(always)]
    fn shift<const BITS: i32>(self, a: int16x8_t) -> int16x8_t {
        // SAFETY: the target has NEON.
        unsafe { vshlq_n_s16::<BITS>(a) }
    }

    #[inline(always)]
    fn fold(self, a: int16x8_t) -> int16x8_t {
        // SAFETY: the target has NEON.
        unsafe { vsubq_s16(vandq_s16(a, vdupq_n_s16(255)), vshrq_n_s16::<8>(a)) }
    }

    #[inline(always)]
    fn zero_sums(self) -> int32x4_t {
        // SAFETY: the target has NEON.
        unsafe { vdupq_n_s32(0) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: int32x4_t, y: int16x8_t, key: &[i16]) -> int32x4_t {
        // SAFETY: the target has NEON, and the load covers exactly the 8 values.
        unsafe {
            let key = vld1q_s16(key[..8].as_ptr());
            vmlal_high_s16(vmlal_s16(sums, vget_low_s16(y), vget_low_s16(key)), y, key)
        }
    }

    #[inline(always)]
    fn totals(self, s: [int32x4_t; 8]) -> [i32; 8] {
        // SAFETY: the target has NEON, and two registers are 8 plain integers.
        unsafe {
            let low = vpaddq_s32(vpaddq_s32(s[0], s[1]), vpaddq_s32(s[2], s[3]));
            let high = vpaddq_s32(vpaddq_s32(s[4], s[5]), vpaddq_s32(s[6], s[7]));
            core::mem::transmute([low, high])
        }
    }

    #[inline(always)]
    fn sbox(self, bytes: &mut [u8; 256]) {
        for chunk in &mut bytes.as_chunks_mut::<16>().0[..13] {
            // SAFETY: the target has NEON, and each access covers exactly `chunk` or `quarter`.
            unsafe {
                let (mut x, mut result) = (vld1q_u8(chunk.as_ptr()), vdupq_n_u8(0));
                for quarter in SBOX.as_chunks::<64>().0 {
                    result = vqtbx4q_u8(result, vld1q_u8_x4(quarter.as_ptr()), x);
                    x = vsubq_u8(x, vdupq_n_u8(64));
                }
                vst1q_u8(chunk.as_mut_ptr(), result);
            }
        }
    }
}
