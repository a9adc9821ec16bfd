//! The vector backends of a target that has none.

use super::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {}

impl Unit {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        core::iter::empty()
    }

    pub(super) fn name(self) -> &'static str {
        match self {}
    }

    pub(super) fn run<J: Job>(self, _: J) -> J::Output {
        match self {}
    }
}
