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

/// Gives a type whose fields wipe themselves the marker `ZeroizeOnDrop`, and a `Debug` that shows only its name.
#[doc(hidden)]
#[macro_export]
macro_rules! holds_secrets {
    ($name:ident $(<$($parameter:ident $(: $bound:path)?),*>)?) => {
        impl$(<$($parameter $(: $bound)?),*>)? core::fmt::Debug for $name$(<$($parameter),*>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl$(<$($parameter $(: $bound)?),*>)? $crate::__internal::ZeroizeOnDrop for $name$(<$($parameter),*>)? {}
    };
}
