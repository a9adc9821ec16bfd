//! The ARMv8 AES extension: the CPU check, and the entry point and loads that the check makes safe.

mod words;

use crate::bytes::Bytes16;
use crate::kernel::{InstructionSet, Kernel};
use crate::lanes::{Lanes, OneLane, one_register};
use crate::tuning::Tuning;
use core::arch::aarch64::*;
use words::{Neon, from_block, to_block};

/// Whether the CPU has AES and PMULL. The standard library can ask Windows, FreeBSD and OpenBSD too.
#[inline]
#[cfg(all(feature = "std", any(unix, windows)))]
fn has_aes() -> bool {
    extern crate std;
    std::arch::is_aarch64_feature_detected!("aes")
}

#[cfg(not(all(feature = "std", any(unix, windows))))]
use cpufeatures_aes::get as has_aes;
#[cfg(not(all(feature = "std", any(unix, windows))))]
cpufeatures::new!(cpufeatures_aes, "aes");

/// Proof that the CPU has the extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hardware(());

impl InstructionSet for Hardware {
    const REGISTERS: &[&Tuning] = &[&Tuning::ARMV8];

    #[inline]
    fn available() -> impl Iterator<Item = Self> {
        has_aes().then_some(Self(())).into_iter()
    }

    fn name(self) -> &'static str {
        "armv8"
    }

    #[inline(always)]
    fn run<K: Kernel, const LANES: usize>(self, kernel: K) -> K::Output {
        // SAFETY: `available` made `self`.
        unsafe { run_armv8(self, kernel) }
    }
}

#[target_feature(enable = "aes")]
fn run_armv8<K: Kernel>(lanes: Hardware, kernel: K) -> K::Output {
    kernel.run(lanes)
}

impl Lanes for Hardware {
    type Word = Neon;
    type Half = Self;
    type One = Self;

    const TUNING: Tuning = Tuning::ARMV8;

    one_register!();

    #[inline(always)]
    fn half(self) -> Self {
        self
    }

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Bytes16) -> Neon {
        Neon::new(from_block(block))
    }

    #[inline(always)]
    fn increment(self, word: Neon) -> Neon {
        // SAFETY: this module is compiled only where the target has NEON.
        Neon::new(unsafe { vaddq_u8(word.sum(), from_block(&1_u128.to_be_bytes())) })
    }

    #[inline(always)]
    fn shl64(self, word: Neon, bits: u32) -> Neon {
        word.shift64(bits.into())
    }

    #[inline(always)]
    fn shr64(self, word: Neon, bits: u32) -> Neon {
        word.shift64(-i64::from(bits))
    }
}

impl OneLane for Hardware {
    #[inline(always)]
    fn store(self, word: Neon) -> Bytes16 {
        to_block(word)
    }

    #[inline(always)]
    fn clmul(self, a: Neon, b: Neon) -> Neon {
        // SAFETY: `self` proves PMULL.
        Neon::new(unsafe {
            let a = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(a.sum()));
            let b = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(b.sum()));
            vreinterpretq_u8_p128(vmull_p64(a, b))
        })
    }
}
