//! The instruction sets, and the run-time choice among them.

mod soft;

// Targets without vector registers, such as kernels, cannot compile the intrinsics at all, and Miri
// cannot run all of them.
#[cfg_attr(
    all(
        any(target_arch = "x86", target_arch = "x86_64"),
        target_feature = "sse2",
        not(any(swifftx_backend = "soft", miri))
    ),
    path = "backends/x86/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(any(swifftx_backend = "soft", miri))
    ),
    path = "backends/neon.rs"
)]
mod hardware;

use crate::engine::Kernel;
use hardware::Hardware;

/// An instruction set that this CPU has. Only the CPU check makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Option<Hardware>);

impl Backend {
    /// The widest backend that the CPU has and the cfg cap allows.
    #[inline]
    pub fn detect() -> Self {
        Self(Hardware::available().last())
    }

    /// Every such backend, the portable one first.
    pub fn available() -> impl Iterator<Item = Self> {
        core::iter::once(None).chain(Hardware::available().map(Some)).map(Self)
    }

    /// The name that [`backend_name`](crate::backend_name) reports.
    pub fn name(self) -> &'static str {
        self.0.map_or("soft", Hardware::name)
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Some(hardware) => hardware.run(kernel),
            None => soft::run(kernel),
        }
    }
}
