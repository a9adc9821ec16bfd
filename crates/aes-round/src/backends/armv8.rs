//! The ARMv8 AES extension.

use crate::dispatch::Kernel;
use crate::lanes::{Block, Chunk, Lanes, OneLane, Word, join};
use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitXor};

// "aes" covers PMULL too.
cpufeatures::new!(has_aes, "aes");

/// Proof that the CPU has the extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hardware(());

impl Hardware {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        has_aes::get().then_some(Self(()))
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        Self::detect().into_iter()
    }

    pub(crate) fn name(self) -> &'static str {
        "armv8"
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `detect` made `self`.
        unsafe { run_armv8(self, kernel) }
    }
}

#[target_feature(enable = "aes")]
fn run_armv8<K: Kernel>(lanes: Hardware, kernel: K) -> K::Output {
    kernel.run(lanes)
}

/// Only [`Hardware`] makes one, so holding it shows that the CPU has the extension.
#[derive(Clone, Copy)]
pub(crate) struct Neon(uint8x16_t);

#[inline(always)]
fn from_block(block: &Block) -> uint8x16_t {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(*block) }
}

#[inline(always)]
fn to_block(word: Neon) -> Block {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(word.0) }
}

impl Lanes for Hardware {
    type Word = Neon;
    type One = Self;

    const REGISTERS: usize = 32;
    const KEY_FIRST: bool = true;

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Block) -> Neon {
        Neon(from_block(block))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather(self, mut block: impl FnMut(usize) -> Block) -> Neon {
        self.splat(&block(0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather2(self, mut chunk: impl FnMut(usize) -> Chunk) -> [Neon; 2] {
        self.splat2(&chunk(0))
    }
}

impl OneLane for Hardware {
    #[inline(always)]
    fn store(self, word: Neon) -> Block {
        to_block(word)
    }

    #[inline(always)]
    fn clmul(self, a: Neon, b: Neon) -> Neon {
        // SAFETY: `self` proves PMULL.
        Neon(unsafe {
            let a = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(a.0));
            let b = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(b.0));
            vreinterpretq_u8_p128(vmull_p64(a, b))
        })
    }
}

impl BitXor for Neon {
    type Output = Self;
    intrinsics! { fn bitxor(x, y: Self) = veorq_u8(x, y.0); }
}

impl BitAnd for Neon {
    type Output = Self;
    intrinsics! { fn bitand(x, y: Self) = vandq_u8(x, y.0); }
}

impl Word for Neon {
    const LANES: usize = 1;

    // The key operand of AESE and AESD is zero here; the compiler moves a preceding XOR into it.
    intrinsics! {
        fn finish(x, key: Self) = veorq_u8(vaesmcq_u8(vaeseq_u8(x, vdupq_n_u8(0))), key.0);
        fn finish_last(x, key: Self) = veorq_u8(vaeseq_u8(x, vdupq_n_u8(0)), key.0);
        fn finish_inv(x, key: Self) = veorq_u8(vaesimcq_u8(vaesdq_u8(x, vdupq_n_u8(0))), key.0);
        fn finish_inv_last(x, key: Self) = veorq_u8(vaesdq_u8(x, vdupq_n_u8(0)), key.0);
        fn inv_mix(x) = vaesimcq_u8(x);
        fn zip_low32(x, y: Self) =
            vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.0)));
        fn zip_high32(x, y: Self) =
            vreinterpretq_u8_u32(vzip2q_u32(vreinterpretq_u32_u8(x), vreinterpretq_u32_u8(y.0)));
        fn zip_low64(x, y: Self) = vcombine_u8(vget_low_u8(x), vget_low_u8(y.0));
        fn zip_high64(x, y: Self) = vcombine_u8(vget_high_u8(x), vget_high_u8(y.0));
        fn shuffle(x, indices: &Block) = vqtbl1q_u8(x, from_block(indices));
        fn blend(x, y: Self, mask: &Block) = vbslq_u8(from_block(mask), y.0, x);
        fn add64(x, y: Self) =
            vreinterpretq_u8_u64(vaddq_u64(vreinterpretq_u64_u8(x), vreinterpretq_u64_u8(y.0)));
        fn shl64(x, bits: u32) =
            vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(x), vdupq_n_s64(bits.into())));
        fn shr64(x, bits: u32) =
            vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(x), vdupq_n_s64(-i64::from(bits))));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        sink(0, to_block(self));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Chunk)) {
        sink(0, join(to_block(low), to_block(high)));
    }
}
