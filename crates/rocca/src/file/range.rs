//! Opening a range of a file from a `Read`.

use super::{Error, Opener, Reader};
use aead_batch::__internal::OpenBuffer;
use core::ops::Range;
use std::io::{self, BufRead, Read, Take};

impl Opener {
    /// A reader of the plaintext of `range`, in constant memory.
    ///
    /// `source` has the bytes of [`sealed_range`](Self::sealed_range). Nothing past them is read.
    pub fn reader<R: Read>(&self, range: Range<u64>, source: R) -> RangeReader<R> {
        let (sealed, len) = (self.sealed_range(range.clone()), self.plaintext_len());
        let source = source.take(sealed.end - sealed.start);
        // Only the last chunk can end a range that reaches the end, even if that chunk is empty.
        let limit = if range.end >= len { u64::MAX } else { range.end.saturating_sub(range.start) };
        let buffer = OpenBuffer::new(self.key.clone().0, range.start.min(len));
        RangeReader(buffer.reader(source).take(limit))
    }
}

/// The plaintext of a range, as [`Opener::reader`] gives it.
///
/// It gives only authentic bytes. A source that is damaged or too short gives `InvalidData`, and never
/// an early end.
pub struct RangeReader<R>(Take<Reader<Take<R>>>);

impl<R> RangeReader<R> {
    /// The source.
    pub fn get_ref(&self) -> &R {
        self.0.get_ref().get_ref().get_ref()
    }

    /// The source. Reading it makes the range look damaged.
    pub fn get_mut(&mut self) -> &mut R {
        self.0.get_mut().get_mut().get_mut()
    }

    /// Gives the source back. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.0.into_inner().into_inner().into_inner()
    }

    /// Fails if the source ends before the range does. A shorter file also has a valid last chunk, so
    /// authentication alone would accept it.
    fn check_end(&self) -> io::Result<()> {
        if self.0.get_ref().get_ref().limit() == 0 { Ok(()) } else { Err(Error::Damaged.into()) }
    }
}

impl<R: Read> BufRead for RangeReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.0.fill_buf()?.is_empty() {
            self.check_end()?;
        }
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count);
    }
}

impl<R: Read> Read for RangeReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if !buffer.is_empty() => self.check_end().map(|()| 0),
            count => Ok(count),
        }
    }
}

aes_round::holds_secrets!(RangeReader<R>);
