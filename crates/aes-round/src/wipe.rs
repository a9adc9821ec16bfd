//! Clearing secrets.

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
