//! The memory in which `Writer` and `Reader` keep their segments.

use aes_round::__internal::{Backend, WINDOW, wipe};
use core::ops::{Deref, DerefMut};
use std::boxed::Box;
use std::io::{self, ErrorKind, Read, Write};
use std::vec;

const CACHE_LINE: usize = 64;

/// How many segments of `len` bytes go through the cipher together.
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
    bytes: Box<[u8]>,
    start: usize,
}

impl Buffer {
    /// Grows to at least `len` bytes, and keeps the first `kept`. It never passes `most`.
    #[inline]
    pub(super) fn reserve(&mut self, len: usize, most: usize, kept: usize) {
        if self.len() < len {
            // Doubling keeps the copies linear. A `Vec` would free its old bytes without wiping them.
            let bytes: Box<[u8]> = vec![0; len.max(2 * self.len()).min(most) + CACHE_LINE].into();
            let mut grown =
                Self { start: bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE, bytes };
            grown[..kept].copy_from_slice(&self[..kept]);
            *self = grown;
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}

/// `io::copy` in pieces that fill the widest register's lanes, through a buffer that is wiped.
pub fn copy(source: &mut dyn Read, sink: &mut dyn Write) -> io::Result<u64> {
    const PIECE: usize = 64 * 1024;
    let (mut buffer, mut total) = (Buffer::default(), 0);
    buffer.reserve(PIECE, PIECE, 0);
    loop {
        let count = read_once(source, &mut buffer[..PIECE])?;
        if count == 0 {
            return Ok(total);
        }
        sink.write_all(&buffer[..count])?;
        total += count as u64;
    }
}

/// Reads once, despite interruptions.
pub(super) fn read_once(source: &mut (impl Read + ?Sized), buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
