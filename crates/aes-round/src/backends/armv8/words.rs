//! The operations on a NEON register.

use crate::array;
use crate::bytes::Bytes16;
use crate::word::Word;
use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

/// A value held as the XOR of two registers. The XOR is deferred, since the next `AESE` performs it for free.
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

/// `AESE` and `AESMC` as an adjacent pair, which CPUs fuse into one operation. Separated, they take twice as
/// long.
///
/// The compiler allocates registers better for intrinsics than for assembly. But it separates the pair whenever
/// it can share the `AESE` with a last round, or the `AESMC` with another control-flow path.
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

/// `AESMC` into a different register. The intrinsic would first copy its operand, to keep the pair fusable.
#[inline]
#[target_feature(enable = "aes")]
fn mix_apart(x: uint8x16_t) -> uint8x16_t {
    let y;
    // SAFETY: it only computes on registers, and the feature is on.
    unsafe {
        asm!(
            "aesmc {y:v}.16b, {x:v}.16b",
            x = in(vreg) x,
            y = lateout(vreg) y,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    y
}

/// Implements methods whose body is an expression of intrinsics on the XOR of the word's two registers.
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
pub(super) fn from_block(block: &Bytes16) -> uint8x16_t {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(*block) }
}

#[inline(always)]
pub(super) fn to_block(word: Neon) -> Bytes16 {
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
    fn complete(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaesmcq_u8(vaeseq_u8(self.0, self.1)) }, key.sum())
    }

    #[inline(always)]
    fn complete_carried(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { fused_round(self) }, key.sum())
    }

    #[inline(always)]
    fn complete_shared<const INTERLEAVED: bool>(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        let mixed = unsafe {
            // Interleaved words share one `AESE` between both rounds, which saves an instruction. A single word
            // repeats the `AESE` on a copy of the register that was ready first, which keeps the copy off the
            // critical path.
            if INTERLEAVED {
                mix_apart(vaeseq_u8(self.0, self.1))
            } else {
                fused_round(Self(self.1, self.0))
            }
        };
        Self(mixed, key.sum())
    }

    #[inline(always)]
    fn complete_last(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaeseq_u8(self.0, self.1) }, key.sum())
    }

    #[inline(always)]
    fn complete_inv(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaesimcq_u8(vaesdq_u8(self.0, self.1)) }, key.sum())
    }

    #[inline(always)]
    fn complete_inv_last(self, key: Self) -> Self {
        // SAFETY: the word proves the extension.
        Self(unsafe { vaesdq_u8(self.0, self.1) }, key.sum())
    }

    /// Each result is one table lookup (`TBL`) over both registers.
    #[inline(always)]
    fn exchange([a, b]: [Self; 2], mask: &Bytes16, orders: &[Bytes16; 2]) -> [Self; 2] {
        let [mut first, mut second] = *orders;
        for i in 0..16 {
            first[i] |= mask[usize::from(first[i] % 16)] & 16;
            second[i] |= !mask[usize::from(second[i] % 16)] & 16;
        }
        let (table, orders) = (uint8x16x2_t(a.sum(), b.sum()), [first, second]);
        // SAFETY: this module is compiled only where the target has NEON.
        array!(|i| Self::new(unsafe { vqtbl2q_u8(table, from_block(&orders[i])) }))
    }

    #[inline(always)]
    fn pin(mut self) -> Self {
        // SAFETY: there is no instruction.
        unsafe {
            asm!("/* {0:v} */", inout(vreg) self.0, options(nomem, nostack, preserves_flags))
        };
        self
    }

    #[inline(always)]
    fn settle(self) -> Self {
        Self::new(self.sum()).pin()
    }

    intrinsics! {
        fn inv_mix(x) = vaesimcq_u8(x);
        fn zip_low32(x, y: Self) =
            vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.sum())));
        fn zip_high32(x, y: Self) =
            vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.sum())));
        fn zip_low64(x, y: Self) = vcombine_u8(vget_low_u8(x), vget_low_u8(y.sum()));
        fn zip_high64(x, y: Self) = vcombine_u8(vget_high_u8(x), vget_high_u8(y.sum()));
        fn shuffle(x, indices: &Bytes16) = vqtbl1q_u8(x, from_block(indices));
        fn blend(x, y: Self, mask: &Bytes16) = vbslq_u8(from_block(mask), y.sum(), x);
    }

    #[inline(always)]
    fn scatter(self, mut sink: impl FnMut(usize, Bytes16)) {
        sink(0, to_block(self));
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Bytes16; 4]) {
        sums[0] = to_block(self ^ Self::new(from_block(&sums[0])));
    }
}
