//! The hardware backends of a target that has none.

use crate::dispatch::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hardware {}

impl Hardware {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {}
    }

    pub(crate) fn narrowed(self) -> Self {
        self
    }

    pub(crate) fn run<K: Kernel>(self, _: K) -> K::Output {
        match self {}
    }
}
