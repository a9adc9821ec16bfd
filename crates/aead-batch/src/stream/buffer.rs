//! The memory in which `Writer` and `Reader` keep their segments.

use aes_round::__internal::{Backend, WINDOW, wipe};
use core::hint::black_box;
use core::ops::{Deref, DerefMut, Range};
use std::io::{self, ErrorKind, Read};
use std::vec::Vec;

pub(super) const CACHE_LINE: usize = 64;

/// The fewest segments of `len` bytes that are worth a batch.
///
/// They are whole groups of lanes, and otherwise about what the CPU's first cache holds. Less
/// would mean more system calls.
pub(super) fn segments_at_once(len: usize) -> usize {
    (32 * 1024 / len).clamp(1, WINDOW).next_multiple_of(Backend::detect().tuning(usize::MAX).lanes)
}

/// Bytes that start at a cache line. From a plain allocation, every other 32-byte store could cross one,
/// and batches would take a fifth longer on Ice Lake.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    aligned: Range<usize>,
}

impl Buffer {
    /// Grows to at least `len` bytes, and keeps the first `kept`. It never passes `most`.
    #[inline]
    pub(super) fn reserve(&mut self, len: usize, most: usize, kept: usize) {
        if self.len() < len {
            // Doubling keeps the copies linear. A `Vec` that grew would free its old bytes unwiped.
            let len = len.max(2 * self.len());
            // The last step is long, since the old bytes and the new are on the heap together.
            let len = if len > most / 4 { most } else { len };
            // Not `vec![0; len]`: glibc's `calloc` passes by the thread's cache, and a short file would feel that.
            let mut bytes = black_box(Vec::with_capacity(len + CACHE_LINE));
            bytes.resize(len + CACHE_LINE, 0);
            let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
            let mut grown = Self { bytes, aligned: start..start + len };
            grown[..kept].copy_from_slice(&self[..kept]);
            *self = grown;
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.aligned.clone()]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.aligned.clone()]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}

/// Reads once, despite interruptions.
pub fn read_once(source: &mut (impl Read + ?Sized), buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
