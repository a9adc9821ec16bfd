//! The ARMv8 AES extension: the CPU check, and the entry point and loads that it justifies.

mod words;

use crate::dispatch::Kernel;
use crate::lanes::{Block, Lanes, OneLane};
use core::arch::aarch64::*;
use words::{Neon, from_block, to_block};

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
    pub(crate) fn narrowed(self) -> Self {
        self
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

impl Lanes for Hardware {
    type Word = Neon;
    type One = Self;

    // There are 32, but a word may take two.
    const REGISTERS: usize = 16;
    const KEY_FIRST: bool = true;

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Block) -> Neon {
        Neon::new(from_block(block))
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
        Neon::new(unsafe {
            let a = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(a.sum()));
            let b = vgetq_lane_u64::<0>(vreinterpretq_u64_u8(b.sum()));
            vreinterpretq_u8_p128(vmull_p64(a, b))
        })
    }
}
