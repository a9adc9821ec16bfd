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
