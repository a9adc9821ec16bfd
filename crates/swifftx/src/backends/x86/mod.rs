//! The x86 CPU checks, and the entry points that they justify.
//!
//! Loads and stores are transmutes. Their intrinsics check pointers in a dev build, which doubles its time.

mod avx2;
mod avx512;

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use crate::engine::Kernel;

cpufeatures::new!(has_avx2, "avx2");
cpufeatures::new!(
    has_avx512,
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512vbmi",
    "avx512vnni",
    "gfni"
);

/// A level that the CPU has passed the check for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hardware(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Avx2,
    Avx512,
}

impl Hardware {
    #[inline]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let avx512 =
            (!cfg!(swifftx_backend = "avx2") && has_avx512::get()).then_some(Level::Avx512);
        has_avx2::get().then_some(Level::Avx2).into_iter().chain(avx512).map(Self)
    }

    pub(super) fn name(self) -> &'static str {
        match self.0 {
            Level::Avx2 => "avx2",
            Level::Avx512 => "avx512",
        }
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `available` made `self`, so the CPU has its level.
        unsafe {
            match self.0 {
                Level::Avx2 => avx2::run_avx2(kernel),
                Level::Avx512 => avx512::run_avx512(kernel),
            }
        }
    }
}

/// Aligns the caller's frame for the register `R`, or its spills would straddle cache lines.
#[inline(always)]
fn align_stack<R>() {
    core::hint::black_box(&core::mem::MaybeUninit::<R>::uninit());
}
