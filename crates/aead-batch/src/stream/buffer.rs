//! The memory in which a stream keeps its segments.

use core::ops::{Deref, DerefMut, Range};
use std::boxed::Box;
use std::vec;

const CACHE_LINE: usize = 64;

/// Bytes that start at a cache line. From a plain allocation, every other chunk could cross one,
/// and batches would take a fifth longer on Ice Lake.
pub(super) struct Buffer(Box<[u8]>);

impl Buffer {
    pub(super) fn new(len: usize) -> Self {
        Self(vec![0; len + CACHE_LINE].into())
    }

    #[inline]
    fn range(&self) -> Range<usize> {
        let start = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        start..start + self.0.len() - CACHE_LINE
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0[self.range()]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        let range = self.range();
        &mut self.0[range]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        zeroize::Zeroize::zeroize(&mut *self.0);
    }
}
