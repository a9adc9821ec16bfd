//! The instruction sets, and the run-time choice among them.

mod soft;

// Targets without vector registers, such as kernels, cannot compile the intrinsics at all.
#[cfg_attr(
    all(
        any(target_arch = "x86", target_arch = "x86_64"),
        target_feature = "sse2",
        not(swifftx_backend = "soft")
    ),
    path = "backends/x86/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(swifftx_backend = "soft")
    ),
    path = "backends/neon.rs"
)]
mod hardware;

use crate::tables::KeyTables;
use hardware::Hardware;

/// The steps of the compression function, on one instruction set.
pub(crate) trait Engine: Copy {
    /// 64 values in 0..=256, in the order that suits the engine.
    type Elements: Copy;

    /// SWIFFT of `input` under each key. Its words from `words` on must be zero.
    fn swifft<const K: usize>(
        self,
        input: &[u8; 256],
        words: usize,
        keys: [&KeyTables; K],
    ) -> [Self::Elements; K];
    /// The elements in their natural order.
    fn to_values(self, z: Self::Elements) -> [u16; 64];
    /// ConvertToBytes: the 64 bytes, and the byte of carries.
    fn convert_to_bytes(self, z: Self::Elements) -> ([u8; 64], u8);
    /// The S-box on the first 200 bytes, and perhaps on more.
    fn substitute(self, bytes: &mut [u8; 256]);
}

/// A computation that inlines into each backend's entry point, and so gets its target features.
pub(crate) trait Kernel {
    type Output;

    fn run<E: Engine>(self, engine: E) -> Self::Output;
}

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
