//! The operations on a NEON register.

use crate::bytes::Block;
use crate::word::Word;
use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

/// The XOR of two registers, left undone since the next `AESE` can do it for free.
///
/// Only `Hardware` makes one, so holding it shows that the CPU has the extension.
#[derive(Clone, Copy)]
pub(crate) struct Neon(uint8x16_t, uint8x16_t);

impl Neon {
    #[inline(always)]
    pub(super) fn new(register: uint8x16_t) -> Self {
        Self(register, from_block(&[0; 16]))
    }

    #[inline(always)]
    pub(super) fn sum(self) -> uint8x16_t {
        // SAFETY: this module is compiled only where the target has NEON.
        unsafe { veorq_u8(self.0, self.1) }
    }

    /// Shifts each half left, or right by a negative count.
    #[inline(always)]
    pub(super) fn shift64(self, bits: i64) -> Self {
        // SAFETY: this module is compiled only where the target has NEON.
        Self::new(unsafe {
            vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(self.sum()), vdupq_n_s64(bits)))
        })
    }
}

/// `AESE` and `AESMC` as one unit, which CPUs fuse. Given intrinsics, the compiler parts them
/// wherever a last round starts with the same `AESE`, and the round takes twice as long.
#[inline]
#[target_feature(enable = "aes")]
fn fused_round(Neon(mut x, y): Neon) -> uint8x16_t {
    // SAFETY: it only computes on registers, and the feature is on.
    unsafe {
        asm!(
            "aese {x:v}.16b, {y:v}.16b",
            "aesmc {x:v}.16b, {x:v}.16b",
            x = inout(vreg) x,
            y = in(vreg) y,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    x
}

/// Implements methods whose body is an expression of intrinsics on the word's sum.
macro_rules! intrinsics {
    ($(fn $name:ident($x:ident $(, $argument:ident: $type:ty)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Self {
            let $x = self.sum();
            // SAFETY: the word proves its instructions.
            Self::new(unsafe { $body })
        }
    )*};
}

#[inline(always)]
pub(super) fn from_block(block: &Block) -> uint8x16_t {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(*block) }
}

#[inline(always)]
pub(super) fn to_block(word: Neon) -> Block {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(word.sum()) }
}

impl BitXor for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.sum(), other.sum())
    }
}

impl BitAnd for Neon {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = vandq_u8(x, y.sum()); }
}

impl Word for Neon {
    const LANES: usize = 1;

    #[inline(always)]
    fn finish(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { fused_round(self) }, key.sum())
    }

    #[inline(always)]
    fn finish_last(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaeseq_u8(self.0, self.1) }, key.sum())
    }

    #[inline(always)]
    fn finish_inv(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaesimcq_u8(vaesdq_u8(self.0, self.1)) }, key.sum())
    }

    #[inline(always)]
    fn finish_inv_last(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaesdq_u8(self.0, self.1) }, key.sum())
    }

    intrinsics! {
        fn inv_mix(x) = vaesimcq_u8(x);
        fn zip_low32(x, y: Self) =
            vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.sum())));
        fn zip_high32(x, y: Self) =
            vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.sum())));
        fn zip_low64(x, y: Self) = vcombine_u8(vget_low_u8(x), vget_low_u8(y.sum()));
        fn zip_high64(x, y: Self) = vcombine_u8(vget_high_u8(x), vget_high_u8(y.sum()));
        fn shuffle(x, indices: &Block) = vqtbl1q_u8(x, from_block(indices));
        fn blend(x, y: Self, mask: &Block) = vbslq_u8(from_block(mask), y.sum(), x);
    }

    #[cfg_attr(optimized, inline(always))]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        sink(0, to_block(self));
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Block; 4]) {
        sums[0] = to_block(self ^ Self::new(from_block(&sums[0])));
    }
}
