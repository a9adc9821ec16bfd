//! AES-NI and VAES: the CPU checks, and the choice of an entry point that those checks make safe.

mod barriers;
mod entries;
mod units;
mod xmm;
mod ymm;
mod zmm;

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use crate::kernel::{InstructionSet, Kernel};
use crate::tuning::Tuning;
use entries::{aesni, aesni_avx, aesni_avx512, vaes256, vaes512};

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
    "avx512vl",
    "avx512vbmi"
);

/// What the cfg cap allows. No kernel is compiled for the levels above it.
const ALLOWS_256: bool = !cfg!(aes_round_backend = "aesni");
const ALLOWS_512: bool = ALLOWS_256 && !cfg!(aes_round_backend = "vaes256");

/// A level that the CPU has passed the check for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hardware(Level);

/// Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Aesni,
    AesniAvx,
    Vaes256,
    Vaes512,
    /// The same instructions, tuned for two 512-bit AES units.
    Vaes512TwoUnits,
}

impl Hardware {
    #[inline(always)]
    fn check(level: Level) -> Option<Self> {
        let usable = match level {
            Level::Aesni => has_aesni::get(),
            Level::AesniAvx => has_avx::get(),
            Level::Vaes256 => ALLOWS_256 && has_vaes256::get(),
            Level::Vaes512 | Level::Vaes512TwoUnits => ALLOWS_512 && has_vaes512::get(),
        };
        usable.then_some(Self(level))
    }
}

impl InstructionSet for Hardware {
    const REGISTERS: &[&Tuning] = [&Tuning::AESNI, &Tuning::VAES256, &Tuning::VAES512]
        .split_at(1 + ALLOWS_256 as usize + ALLOWS_512 as usize)
        .0;

    fn available() -> impl Iterator<Item = Self> {
        use Level::*;
        [Aesni, AesniAvx, Vaes256, Vaes512, Vaes512TwoUnits].into_iter().filter_map(Self::check)
    }

    #[inline]
    fn detect() -> Option<Self> {
        Self::check(Level::Vaes512)
            .map(|one| if units::has_two() { Self(Level::Vaes512TwoUnits) } else { one })
            .or_else(|| Self::check(Level::Vaes256))
            .or_else(|| Self::check(Level::AesniAvx))
            .or_else(|| Self::check(Level::Aesni))
    }

    #[inline(always)]
    fn tuning(self, items: usize) -> &'static Tuning {
        match (self.0, items) {
            (Level::Vaes512TwoUnits, 4..) => &Tuning::VAES512,
            (Level::Vaes512, 4..) => &Tuning::VAES512_ONE_UNIT,
            (Level::Vaes256 | Level::Vaes512 | Level::Vaes512TwoUnits, 2..) => &Tuning::VAES256,
            _ => &Tuning::AESNI,
        }
    }

    fn name(self) -> &'static str {
        match self.0 {
            Level::Aesni | Level::AesniAvx => "aesni",
            Level::Vaes256 => "vaes256",
            Level::Vaes512 | Level::Vaes512TwoUnits => "vaes512",
        }
    }

    #[inline(always)]
    fn lanes(self) -> usize {
        match self.0 {
            Level::Aesni | Level::AesniAvx => 1,
            Level::Vaes256 => 2,
            Level::Vaes512 | Level::Vaes512TwoUnits => 4,
        }
    }

    #[inline(always)]
    fn run<K: Kernel, const LANES: usize>(self, kernel: K) -> K::Output {
        assert!(LANES <= self.lanes());
        // The entry point for AVX-512, for AVX, and for neither.
        let [with_avx512, with_avx, plain]: [unsafe fn(K) -> K::Output; 3] = const {
            match LANES {
                4 => [vaes512::run; 3],
                2 => [vaes256::run; 3],
                _ if ALLOWS_512 && K::USES_XOR3 => [aesni_avx512::run, aesni_avx::run, aesni::run],
                _ => [aesni_avx::run, aesni_avx::run, aesni::run],
            }
        };
        // SAFETY: `self` comes from `check`, so the CPU has its level and those before it.
        unsafe {
            match self.0 {
                _ if const { LANES > 1 } => plain(kernel),
                Level::Vaes512 | Level::Vaes512TwoUnits if const { K::USES_XOR3 } => {
                    with_avx512(kernel)
                }
                Level::Aesni => plain(kernel),
                _ => with_avx(kernel),
            }
        }
    }
}
