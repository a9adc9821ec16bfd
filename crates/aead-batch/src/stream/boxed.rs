//! The keys of `Writer` and `Reader`, in an allocation of their own.

use super::format::Format;
use crate::batch::AeadBatch;
use core::ops::Deref;
use std::boxed::Box;

/// A format that stays in place until it is wiped. Moving a writer out of a box or a future then
/// leaves no key behind in memory that is freed.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct Boxed<C: AeadBatch>(Box<Format<C, Box<[u8]>>>);

impl<C: AeadBatch> Format<C, Box<[u8]>> {
    /// Moves it to the heap.
    pub fn boxed(self) -> Boxed<C> {
        Boxed(Box::new(self))
    }
}

impl<C: AeadBatch> Deref for Boxed<C> {
    type Target = Format<C, Box<[u8]>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
