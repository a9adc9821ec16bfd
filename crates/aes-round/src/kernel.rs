//! The traits for a computation that runs on any backend, and for an architecture's set of backends.

use crate::lanes::Lanes;
use crate::tuning::Tuning;

/// A computation written once for every instruction set.
///
/// `run` and all that it calls must be forced inline: only then is it compiled with the target features
/// of the function that [`Backend::run`](crate::dispatch::Backend::run) enters.
pub trait Kernel {
    /// What the computation returns.
    type Output;
    /// How much of the computation can run in parallel. This decides which register widths it is compiled for.
    const PARALLELISM: Parallelism = Parallelism::None;
    /// Whether it has a variant for [`Tuning::three_way_xor`] that is worth compiling the kernel once more.
    const USES_XOR3: bool = false;

    /// The most lanes that this call can fill.
    #[inline(always)]
    fn items(&self) -> usize {
        usize::MAX
    }

    /// Does the computation.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// What a kernel can put into the lanes of a register.
#[derive(Clone, Copy, Debug)]
pub enum Parallelism {
    /// Nothing: the kernel is one dependency chain of rounds, and gets a single lane.
    None,
    /// The blocks of one state, if the register permutes them cheaply.
    Packed,
    /// This number of cipher calls, whose results are combined after each block.
    Calls(usize),
    /// Any number of independent items.
    Items,
}

/// The hardware backends of one architecture. A value is proof that the CPU has one of them.
pub(crate) trait InstructionSet: Copy {
    /// The tunings of the registers that this build may use: those of one lane, two and four, as far as
    /// they exist.
    const REGISTERS: &[&Tuning];

    /// The backends that the CPU has and the cfg cap allows, once for each of their tunings. The widest comes
    /// last.
    fn available() -> impl Iterator<Item = Self>;
    /// The name that [`backend_name`](crate::backend_name) reports.
    fn name(self) -> &'static str;
    /// Calls `kernel.run` from a function that has the target features, on a register of `LANES` lanes.
    fn run<K: Kernel, const LANES: usize>(self, kernel: K) -> K::Output;

    /// The tuning of the widest register that this number of independent `items` can fill.
    #[inline(always)]
    fn tuning(self, items: usize) -> &'static Tuning {
        Self::REGISTERS[self.lanes().min(items).max(1).ilog2() as usize]
    }

    /// The fastest of [`available`](Self::available).
    #[inline]
    fn detect() -> Option<Self> {
        Self::available().last()
    }

    /// The lanes of its widest register.
    #[inline(always)]
    fn lanes(self) -> usize {
        1
    }
}
