//! Clearing secrets.

use crate::dispatch::BATCHES_PAY;
use core::mem::MaybeUninit;
use core::ops::Deref;
use zeroize::{Zeroize, zeroize_stack};

/// Writes zeros that the compiler must keep.
///
/// It takes a slice, which `zeroize` fills in one call. `zeroize` would write an array one byte at a time.
#[inline(always)]
pub fn wipe(secret: &mut [u8]) {
    // An empty vector has a dangling pointer. On Zen 5, glibc's `memset` takes over 100 ns for its masked store
    // of zero bytes to such an address.
    if !secret.is_empty() {
        secret.zeroize();
    }
}

/// Overwrites a small value with its default, in a way that the compiler must keep.
///
/// Unlike [`wipe`], it does not let the value's address escape, so the other fields of its owner can stay in
/// registers.
#[inline(always)]
pub fn wipe_value<T: Default>(secret: &mut T) {
    // SAFETY: the pointer comes from a reference.
    unsafe { core::ptr::write_volatile(secret, T::default()) };
}

/// How deep in the stack an optimized call leaves secrets. `tools/downstream` measures this on each backend.
#[derive(Clone, Copy, Debug)]
pub enum Depth {
    /// Nothing is cleared.
    None,
    /// As deep as a key derivation or one message goes.
    Single,
    /// As deep as a batch goes.
    Batch,
}

/// Calls `work`, and then clears the stack below the caller, where no `Drop` reaches.
///
/// Stale stack bytes can spread: they become the padding of later values, and are then copied to the heap.
#[inline(always)]
pub fn clearing_stack<T>(depth: Depth, work: impl FnOnce() -> T) -> T {
    // Not inlined, so that all the secrets of `work` lie below the caller's frame.
    #[inline(never)]
    fn below<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let value = below(work);
    match depth {
        Depth::None => {}
        Depth::Batch if BATCHES_PAY => zeroize_stack::<{ 16 * 1024 }>(),
        Depth::Single | Depth::Batch => zeroize_stack::<{ 4 * 1024 }>(),
    }
    value
}

/// A value whose every byte is wiped after its drop. That includes its padding, which a move can fill
/// with whatever lay on the stack, such as a key that has just been derived.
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
        // SAFETY: the pointer covers one `T`, and any bytes are a valid `MaybeUninit`.
        unsafe { self.0.as_mut_ptr().write_bytes(0, 1) };
        zeroize::optimization_barrier(&self.0);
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
