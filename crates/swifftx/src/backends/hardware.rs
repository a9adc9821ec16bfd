//! The hardware backends of a target that has none.

use crate::engine::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hardware {}

impl Hardware {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run<K: Kernel>(self, _: K) -> K::Output {
        match self {}
    }
}
