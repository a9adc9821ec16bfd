//! Empty assembly that steers the compiler: its choice of instructions, their order, and its frames.

use super::arch::{__m128, __m128i, __m256i, __m512i, _mm_castsi128_ps};
use core::arch::asm;
use core::mem::MaybeUninit;

/// Hides where a register came from.
#[inline]
#[target_feature(enable = "sse2")]
pub(super) fn opaque128(mut x: __m128i) -> __m128i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(xmm_reg) x, options(pure, nomem, nostack, preserves_flags)) };
    x
}

#[inline]
#[target_feature(enable = "avx")]
pub(super) fn opaque256(mut x: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) x, options(pure, nomem, nostack, preserves_flags)) };
    x
}

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn opaque512(mut x: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(zmm_reg) x, options(pure, nomem, nostack, preserves_flags)) };
    x
}

/// Hides that a register holds integers.
#[inline]
#[target_feature(enable = "sse2")]
pub(super) fn as_floats(x: __m128i) -> __m128 {
    let mut x = _mm_castsi128_ps(x);
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(xmm_reg) x, options(pure, nomem, nostack, preserves_flags)) };
    x
}

/// [`Word::pin`](crate::word::Word::pin): assembly that is not `pure` keeps its order.
#[inline]
#[target_feature(enable = "sse2")]
pub(super) fn pin128(mut x: __m128i) -> __m128i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(xmm_reg) x, options(nomem, nostack, preserves_flags)) };
    x
}

#[inline]
#[target_feature(enable = "avx")]
pub(super) fn pin256(mut x: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) x, options(nomem, nostack, preserves_flags)) };
    x
}

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn pin512(mut x: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(zmm_reg) x, options(nomem, nostack, preserves_flags)) };
    x
}

/// Aligns the caller's frame for the register `R`.
///
/// The compiler otherwise spills to unaligned slots, and one that straddles two pages can cost a
/// kernel a third of its speed.
#[inline(always)]
pub(super) fn align_stack<R>() {
    core::hint::black_box(&MaybeUninit::<R>::uninit());
}
