//! AES-NI and VAES: the CPU checks, and the entry points that they justify.

mod barriers;
mod lanes;
mod words;

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use crate::dispatch::Kernel;
use barriers::align_stack;
use lanes::{Aes128, Vaes256, Vaes512};

cpufeatures::new!(has_aesni, "aes", "pclmulqdq", "ssse3", "sse4.1");
cpufeatures::new!(has_avx, "aes", "pclmulqdq", "avx");
cpufeatures::new!(has_vaes256, "aes", "pclmulqdq", "avx2", "vaes");
cpufeatures::new!(
    has_vaes512,
    "aes",
    "pclmulqdq",
    "avx2",
    "vaes",
    "avx512f",
    "avx512bw",
    "avx512vl"
);

/// A level that the CPU has passed the check for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hardware(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Aesni,
    AesniAvx,
    Vaes256,
    Vaes512,
}

impl Hardware {
    #[inline(always)]
    fn check(level: Level) -> Option<Self> {
        let cap_128 = cfg!(aes_round_backend = "aesni");
        let cap_256 = cfg!(aes_round_backend = "vaes256");
        let usable = match level {
            Level::Aesni => has_aesni::get(),
            Level::AesniAvx => has_avx::get(),
            Level::Vaes256 => !cap_128 && has_vaes256::get(),
            Level::Vaes512 => !cap_128 && !cap_256 && has_vaes512::get(),
        };
        usable.then_some(Self(level))
    }

    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        Self::check(Level::Vaes512)
            .or_else(|| Self::check(Level::Vaes256))
            .or_else(|| Self::check(Level::AesniAvx))
            .or_else(|| Self::check(Level::Aesni))
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let levels = [Level::Aesni, Level::AesniAvx, Level::Vaes256, Level::Vaes512];
        levels.into_iter().filter_map(Self::check)
    }

    pub(crate) fn name(self) -> &'static str {
        match self.0 {
            Level::Aesni | Level::AesniAvx => "aesni",
            Level::Vaes256 => "vaes256",
            Level::Vaes512 => "vaes512",
        }
    }

    /// Each level above `Aesni` includes `AesniAvx`.
    #[inline(always)]
    pub(crate) fn narrowed(self) -> Self {
        Self(if self.0 == Level::Aesni { Level::Aesni } else { Level::AesniAvx })
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `self` comes from `check`, so the CPU has its level, and each level above `Aesni`
        // includes `AesniAvx`.
        unsafe {
            // The constant test comes first so that narrow kernels are never compiled wide.
            if K::WIDE {
                match self.0 {
                    Level::Vaes512 => return run_vaes512(kernel),
                    Level::Vaes256 => return run_vaes256(kernel),
                    Level::Aesni | Level::AesniAvx => {}
                }
            }
            match self.0 {
                Level::Aesni => run_aesni(kernel),
                _ => run_aesni_avx(kernel),
            }
        }
    }
}

#[target_feature(enable = "aes,pclmulqdq,sse4.1")]
fn run_aesni<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Aes128::new())
}

#[target_feature(enable = "aes,pclmulqdq,avx")]
fn run_aesni_avx<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Aes128::new())
}

#[target_feature(enable = "aes,pclmulqdq,avx2,vaes")]
fn run_vaes256<K: Kernel>(kernel: K) -> K::Output {
    align_stack::<arch::__m256i>();
    kernel.run(Vaes256::new())
}

#[target_feature(enable = "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl")]
fn run_vaes512<K: Kernel>(kernel: K) -> K::Output {
    align_stack::<arch::__m512i>();
    kernel.run(Vaes512::new())
}
