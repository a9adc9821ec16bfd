//! Empty assembly that keeps the compiler from undoing a choice of instructions or of their order.

use super::arch::{__m128i, __m256i};
use core::arch::asm;

/// Hides where a register came from.
#[inline]
#[target_feature(enable = "avx")]
pub(super) fn opaque(mut x: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) x, options(pure, nomem, nostack, preserves_flags)) };
    x
}

/// [`Word::pin`](crate::lanes::Word::pin): assembly that is not `pure` keeps its order.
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
