//! Reading plaintext in large pieces.

use super::buffer::{Buffer, read_once};
use core::ops::Range;
use std::io::{self, BufRead, Read};

/// A `BufReader` whose buffer grows with the data, and is wiped.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct Pieces<R> {
    /// What it reads.
    pub source: R,
    buffer: Buffer,
    unread: Range<usize>,
    total: u64,
    most: usize,
    is_flowing: bool,
}

impl<R> Pieces<R> {
    /// Reads pieces that grow to `most` bytes, a power of two. `start` bytes of the file come before them.
    pub fn new(source: R, start: usize, most: usize) -> Self {
        Self {
            source,
            buffer: Buffer::default(),
            unread: 0..0,
            total: start as u64,
            most,
            is_flowing: true,
        }
    }

    /// What has been read and not consumed.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Whether the last read gave all that was asked for. If not, the next may have to wait.
    pub fn is_flowing(&self) -> bool {
        self.is_flowing
    }
}

impl<R: Read> BufRead for Pieces<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread.is_empty() {
            let piece = 1 << self.total.saturating_mul(8).clamp(256, self.most as u64).ilog2();
            self.buffer.reserve(piece, self.most, 0);
            // After a short read, this brings the pieces back in line with segments and pages.
            let wanted = piece - self.total as usize % piece;
            let count = read_once(&mut self.source, &mut self.buffer[..wanted])?;
            (self.unread, self.is_flowing) = (0..count, count == wanted);
            self.total += count as u64;
        }
        Ok(self.unread())
    }

    fn consume(&mut self, count: usize) {
        self.unread.start += count.min(self.unread.len());
    }
}

impl<R: Read> Read for Pieces<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}
