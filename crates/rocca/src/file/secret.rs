//! Where a key is kept.

use aes_round::__internal::{Depth, Wiped, clearing_stack};
use core::ops::Deref;

#[cfg(feature = "alloc")]
type Place<T> = alloc::boxed::Box<Wiped<T>>;
#[cfg(not(feature = "alloc"))]
type Place<T> = Wiped<T>;

/// A value that is wiped on drop, and whose construction leaves nothing on the stack. With `alloc` it is boxed,
/// so that a move copies none of it.
pub(super) struct Secret<T>(pub(super) Place<T>);

impl<T> Secret<T> {
    #[allow(clippy::useless_conversion, reason = "with `alloc` it makes the box")]
    pub(super) fn new(make: impl FnOnce() -> T) -> Self {
        Self(clearing_stack(Depth::Single, || Wiped::new(make()).into()))
    }
}

impl<T: Clone> Clone for Secret<T> {
    fn clone(&self) -> Self {
        Self::new(|| T::clone(self))
    }
}

impl<T> Deref for Secret<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
