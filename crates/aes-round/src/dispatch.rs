//! Choosing a backend at run time, and entering a kernel on it.

use crate::backends::{Hardware, soft};
use crate::kernel::{InstructionSet, Kernel};
use crate::tuning::Tuning;

/// Whether any backend of this build has AES instructions.
pub const HAS_HARDWARE: bool = Hardware::EXISTS;

/// Whether any backend of this build gains from taking several messages at once.
pub const BATCHES_PAY: bool = HAS_HARDWARE || soft::TUNING.batches_pay;

/// An instruction set that this CPU has. Only the CPU check makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Option<Hardware>);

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

    /// The row of the table for its widest register.
    #[inline]
    pub fn tuning(self) -> &'static Tuning {
        self.0.map_or(&soft::TUNING, Hardware::tuning)
    }

    /// The backend for a job of `items` independent items. A register that they do not fill gains
    /// nothing, costs a larger stack frame, and on Intel closes a vector port.
    #[inline(always)]
    pub fn for_items(self, items: usize) -> Self {
        Self(self.0.map(|hardware| hardware.with_at_most(items)))
    }

    /// This backend, and then one for each narrower register that it includes.
    #[inline(always)]
    pub fn and_narrower(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(self), |backend| match backend.tuning().lanes {
            1 => None,
            lanes => Some(backend.for_items(lanes / 2)),
        })
    }

    /// Runs `kernel` with this backend's target features on.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Some(hardware) => hardware.run(kernel),
            None => soft::run(kernel),
        }
    }
}

/// Moves a hasher, cipher or key to another backend, so that tests can run each.
pub trait WithBackend {
    /// The same value, computing on `backend` from now on.
    fn with_backend(self, backend: Backend) -> Self;
}
