//! Choosing a backend at run time, and entering a kernel on it.

use crate::backends::{Hardware, Soft};
use crate::lanes::Lanes;

/// A computation written once for every instruction set.
///
/// `run` and all that it calls must be forced inline in optimized builds: only then is it compiled
/// with the target features of the function that [`Backend::run`] enters.
pub trait Kernel {
    /// What the computation returns.
    type Output;
    /// Whether to run on the CPU's widest register. Otherwise `run` gets a single lane.
    const WIDE: bool = false;

    /// Does the computation.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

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

    /// The backend for a job of `items` independent items. A single one gains nothing from wide
    /// registers, and would pay for their larger stack frame.
    #[inline(always)]
    pub fn for_items(self, items: usize) -> Self {
        if items > 1 { self } else { Self(self.0.map(Hardware::narrowed)) }
    }

    /// Runs `kernel` with this backend's target features on.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Some(hardware) => hardware.run(kernel),
            None => run_soft(kernel),
        }
    }
}

// Out of line, so that its stack frame is no cost to the hardware paths.
#[inline(never)]
fn run_soft<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Soft)
}

/// Moves a hasher, cipher or key to another backend, so that tests can run each.
pub trait WithBackend {
    /// The same value, computing on `backend` from now on.
    fn with_backend(self, backend: Backend) -> Self;
}
