//! Sixteen bytes in a vector register, with the few operations that the vector-permute round needs from a
//! target.
//!
//! The instructions are part of the target, so they need no check at run time.

use crate::bytes::Bytes16;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};
use target::Register;

#[derive(Clone, Copy)]
pub(in super::super) struct Bytes(Register);

#[cfg(target_feature = "simd128")]
mod target {
    use core::arch::wasm32::u8x16_shr;
    pub(super) use core::arch::wasm32::{
        u8x16_swizzle as look_up, v128 as Register, v128_and as and, v128_xor as xor,
    };

    #[inline(always)]
    pub(super) fn high_nibbles(x: Register) -> Register {
        u8x16_shr(x, 4)
    }
}

#[cfg(target_arch = "aarch64")]
mod target {
    pub(super) use core::arch::aarch64::{
        uint8x16_t as Register, vandq_u8 as and, veorq_u8 as xor, vqtbl1q_u8 as look_up,
    };

    #[inline]
    #[target_feature(enable = "neon")]
    pub(super) fn high_nibbles(x: Register) -> Register {
        core::arch::aarch64::vshrq_n_u8::<4>(x)
    }
}

#[cfg(target_feature = "ssse3")]
mod target {
    pub(super) use arch::{
        __m128i as Register, _mm_and_si128 as and, _mm_shuffle_epi8 as look_up,
        _mm_xor_si128 as xor,
    };
    #[cfg(target_arch = "x86")]
    use core::arch::x86 as arch;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64 as arch;

    #[inline]
    #[target_feature(enable = "sse2")]
    pub(super) fn high_nibbles(x: Register) -> Register {
        and(arch::_mm_srli_epi16::<4>(x), arch::_mm_set1_epi8(0x0f))
    }
}

#[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
impl Bytes {
    #[inline(always)]
    pub(super) fn new(block: &Bytes16) -> Self {
        // SAFETY: both types are 16 plain bytes.
        Self(unsafe { transmute::<Bytes16, Register>(*block) })
    }

    #[inline(always)]
    pub(super) fn to_block(self) -> Bytes16 {
        // SAFETY: both types are 16 plain bytes.
        unsafe { transmute(self.0) }
    }

    /// Byte `i` becomes `table[self[i]]`, or zero if its top bit is set. Others must be below 16.
    #[inline(always)]
    pub(super) fn look_up(self, table: Self) -> Self {
        // SAFETY: the target has the instruction.
        Self(unsafe { target::look_up(table.0, self.0) })
    }

    /// The low nibble of each byte, and the high one.
    #[inline(always)]
    pub(super) fn nibbles(self) -> [Self; 2] {
        // SAFETY: the target has the instruction.
        [self & Self::new(&[0x0f; 16]), Self(unsafe { target::high_nibbles(self.0) })]
    }
}

#[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
impl BitXor for Bytes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: the target has the instruction.
        Self(unsafe { target::xor(self.0, other.0) })
    }
}

#[allow(unused_unsafe, reason = "WebAssembly's intrinsics are safe")]
impl BitAnd for Bytes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: the target has the instruction.
        Self(unsafe { target::and(self.0, other.0) })
    }
}
