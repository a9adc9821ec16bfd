//! The hardware backends of a target that has none.

use crate::kernel::{InstructionSet, Kernel};
use crate::tuning::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hardware {}

impl InstructionSet for Hardware {
    const MOST_LANES: usize = 0;
    const ONE_LANE: &Tuning = &super::soft::TUNING;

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
