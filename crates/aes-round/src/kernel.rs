//! What runs on a backend, and what a set of backends must offer.

use crate::lanes::Lanes;
use crate::tuning::Tuning;

/// A computation written once for every instruction set.
///
/// `run` and all that it calls must be forced inline in optimized builds: only then is it compiled
/// with the target features of the function that [`Backend::run`](crate::dispatch::Backend::run)
/// enters.
pub trait Kernel {
    /// What the computation returns.
    type Output;
    /// How much of it can run side by side, which decides the registers that it is compiled for.
    const PARALLELISM: Parallelism = Parallelism::None;
    /// Whether it has a form for [`Tuning::three_way_xor`] that is worth one more copy of it.
    const USES_XOR3: bool = false;

    /// Does the computation.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// What a kernel can put into the lanes of a register.
#[derive(Clone, Copy, Debug)]
pub enum Parallelism {
    /// Nothing: it is one chain of rounds, and gets a single lane.
    None,
    /// So many cipher calls, whose results meet after each block.
    Calls(usize),
    /// Any number of items that never meet.
    Items,
}

impl Parallelism {
    /// Whether it gains from the registers of a backend with several lanes.
    pub const fn gains_from(self, wide: &Tuning) -> bool {
        match self {
            Self::None | Self::Calls(1) => false,
            Self::Calls(calls) => wide.spare_lanes_pay || calls % wide.lanes == 0,
            Self::Items => true,
        }
    }
}

/// The hardware backends of one architecture. A value is proof that the CPU has one of them.
pub(crate) trait InstructionSet: Copy {
    /// Whether the target has any.
    const EXISTS: bool = true;

    /// Those that the CPU has and the cfg cap allows, the widest last.
    fn available() -> impl Iterator<Item = Self>;
    /// The name that [`backend_name`](crate::backend_name) reports.
    fn name(self) -> &'static str;
    /// The row of the table for its widest register.
    fn tuning(self) -> &'static Tuning;
    /// Calls `kernel.run` from a function that has the target features.
    fn run<K: Kernel>(self, kernel: K) -> K::Output;

    /// The last of [`available`](Self::available).
    #[inline]
    fn detect() -> Option<Self> {
        Self::available().last()
    }

    /// The widest one that this one includes, among those with at most `lanes` lanes or else one.
    #[inline(always)]
    fn with_at_most(self, _lanes: usize) -> Self {
        self
    }
}
