//! Empty assembly statements that constrain the compiler's instruction selection, instruction order and stack
//! frames.

use super::arch::{__m128, __m128i, __m256i, __m512i};
use core::arch::asm;
use core::mem::MaybeUninit;

macro_rules! barriers {
    ($($name:ident($register:ty, $class:ident, $feature:literal $(, $pure:ident)?);)*) => {$(
        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn $name(mut x: $register) -> $register {
            // SAFETY: there is no instruction.
            unsafe { asm!("/* {0} */", inout($class) x, options($($pure,)? nomem, nostack, preserves_flags)) };
            x
        }
    )*};
}

barriers! {
    // These hide the origin of a value from the optimizer.
    opaque_floats(__m128, xmm_reg, "sse2", pure);
    opaque128(__m128i, xmm_reg, "sse2", pure);
    opaque256(__m256i, ymm_reg, "avx", pure);
    opaque512(__m512i, zmm_reg, "avx512f", pure);
    opaque_mask(u16, kreg, "avx512f", pure);
    // These implement `Word::pin`: the compiler does not reorder assembly statements that are not `pure`.
    pin128(__m128i, xmm_reg, "sse2");
    pin256(__m256i, ymm_reg, "avx");
    pin512(__m512i, zmm_reg, "avx512f");
}

/// Aligns the caller's frame for the register `R`.
///
/// The compiler otherwise spills to unaligned slots, and one that straddles two pages can cost a
/// kernel a third of its speed.
#[inline(always)]
pub(super) fn align_stack<R>() {
    core::hint::black_box(&MaybeUninit::<R>::uninit());
}
