//! The hardware backends of a target that has none.

use crate::kernel::{InstructionSet, Kernel};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hardware {}

impl InstructionSet for Hardware {
    const REGISTERS: &[&Tuning] = &[];

    #[inline]
    fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    fn name(self) -> &'static str {
        match self {}
    }

    fn run<K: Kernel, const LANES: usize>(self, _: K) -> K::Output {
        match self {}
    }
}
