//! Choosing a backend at run time.

use crate::backends::{Hardware, soft};
use crate::kernel::InstructionSet;

/// Whether any backend of this build has AES instructions.
pub const HAS_HARDWARE: bool = matches!(Hardware::REGISTERS, [_, ..]);

/// Whether any backend of this build gains from taking several messages at once.
pub const BATCHES_PAY: bool = HAS_HARDWARE || soft::TUNING.batches_pay;

/// An instruction set that this CPU has. Only the CPU check makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(pub(crate) Option<Hardware>);

impl Backend {
    /// The widest backend that the CPU has and the cfg cap allows.
    #[inline]
    pub fn detect() -> Self {
        Self(Hardware::detect())
    }

    /// Every backend that the CPU has and the cfg cap allows, the portable one first.
    pub fn available() -> impl Iterator<Item = Self> {
        let hardware = Hardware::available().map(Some);
        core::iter::once(None).chain(hardware).map(Self)
    }

    /// The name that [`backend_name`](crate::backend_name) reports.
    pub fn name(self) -> &'static str {
        self.0.map_or("soft", Hardware::name)
    }
}

/// Moves a hasher, cipher or key to another backend, so that tests can run each.
pub trait WithBackend {
    /// The same value, computing on `backend` from now on.
    fn with_backend(self, backend: Backend) -> Self;
}
