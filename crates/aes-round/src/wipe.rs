//! Clearing secrets.

use core::mem::MaybeUninit;
use core::ops::Deref;

/// With the feature `zeroize`, writes zeros that the compiler must keep. Otherwise it does nothing.
///
/// `Zeroize::zeroize` writes one byte at a time, which takes half as long as a short message does.
#[inline(always)]
#[cfg_attr(not(feature = "zeroize"), expect(unused_variables))]
pub fn wipe(secret: &mut [u8]) {
    #[cfg(feature = "zeroize")]
    {
        secret.fill(0);
        zeroize::optimization_barrier(secret);
    }
}

/// A value that is wiped whole after its drop. That includes its padding, which a move can fill with
/// whatever lay on the stack, such as a key that has just been derived.
#[allow(missing_debug_implementations, reason = "it holds secrets")]
pub struct Wiped<T>(MaybeUninit<T>);

impl<T> Wiped<T> {
    /// Takes `value`.
    pub const fn new(value: T) -> Self {
        Self(MaybeUninit::new(value))
    }
}

impl<T> Deref for Wiped<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: it is initialized from `new` until the drop.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T: Clone> Clone for Wiped<T> {
    fn clone(&self) -> Self {
        Self::new(T::clone(self))
    }
}

impl<T> Drop for Wiped<T> {
    fn drop(&mut self) {
        // SAFETY: it is initialized, and is not used again.
        unsafe { self.0.assume_init_drop() };
        #[cfg(feature = "zeroize")]
        {
            // SAFETY: the pointer covers one `T`, and any bytes are a valid `MaybeUninit`.
            unsafe { self.0.as_mut_ptr().write_bytes(0, 1) };
            zeroize::optimization_barrier(&self.0);
        }
    }
}

/// A `Debug` that shows only the type's name. Its generic parameters come first, in brackets.
#[doc(hidden)]
#[macro_export]
macro_rules! opaque_debug {
    ($([$($generics:tt)*])? $name:ident $($arguments:tt)*) => {
        impl$(<$($generics)*>)? core::fmt::Debug for $name $($arguments)* {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Gives a type whose fields wipe themselves an [`opaque_debug!`] and the marker `ZeroizeOnDrop`.
#[doc(hidden)]
#[macro_export]
macro_rules! holds_secrets {
    ($name:ident $(<$($parameter:ident $(: $bound:path)?),*>)?) => {
        $crate::opaque_debug!($([$($parameter $(: $bound)?),*])? $name $(<$($parameter),*>)?);

        #[cfg(feature = "zeroize")]
        impl$(<$($parameter $(: $bound)?),*>)? $crate::__internal::ZeroizeOnDrop for $name$(<$($parameter),*>)? {}
    };
}
