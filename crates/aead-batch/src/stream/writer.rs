//! The end of a stream that encrypts.

use super::segments::{MAX_NUMBER, Segments};
use crate::batch::AeadBatch;
use aead::array::typenum::{Diff, U5};
use aead::array::{Array, ArraySize};
use core::fmt;
use core::ops::{Range, Sub};
use std::io::{self, ErrorKind, Write};

/// Encrypts what is written to it, in constant memory.
///
/// Call [`finish`](Self::finish) at the end. Dropping a writer never finishes its stream, which
/// then reads as truncated. `flush` writes whole segments only.
///
/// It is fastest with large writes, and a `segment_len` of 1 KiB or more that is a multiple of 32.
/// Whole segments are then encrypted straight from the caller's bytes, without a copy.
///
/// After an error of the sink, a later call goes on where that one stopped. No segment is ever
/// sealed twice.
pub struct Writer<C: AeadBatch, W> {
    segments: Segments<C>,
    sink: W,
    /// How many bytes of plaintext the buffer has taken, laid out with room for the tags.
    taken: usize,
    /// The sealed bytes at the start of the buffer end at `end`; the sink has those before `start`.
    unsent: Range<usize>,
}

impl<C: AeadBatch, W: Write> Writer<C, W> {
    /// Starts a stream whose segments have `segment_len` bytes of plaintext, from 1 to 16 MiB. The
    /// last one is shorter, and may be empty. Nothing is written but the segments.
    ///
    /// **A prefix must never repeat under one key.** Random ones of 11 bytes allow 2^28 streams.
    /// The 7 bytes of `RoccaS96` need a counter, or a fresh key for each stream.
    ///
    /// # Errors
    /// `InvalidInput`, if `segment_len` is out of range.
    pub fn new(
        cipher: C,
        nonce_prefix: &Array<u8, Diff<C::NonceSize, U5>>,
        associated_data: &[u8],
        segment_len: usize,
        sink: W,
    ) -> io::Result<Self>
    where
        C::NonceSize: Sub<U5, Output: ArraySize>,
    {
        let segments = Segments::new(cipher, nonce_prefix, associated_data, segment_len)?;
        Ok(Self { segments, sink, taken: 0, unsent: 0..0 })
    }

    /// Writes the rest and the last segment, flushes the sink and gives it back.
    ///
    /// # Errors
    /// Those of the sink. The stream is then incomplete.
    pub fn finish(mut self) -> io::Result<W> {
        self.send_whole_segments()?;
        self.seal(self.taken + Segments::<C>::TAG_LEN, true)?;
        self.send()?;
        self.sink.flush()?;
        Ok(self.sink)
    }

    /// Leaves less than a segment in the buffer, at its start.
    fn send_whole_segments(&mut self) -> io::Result<()> {
        let Segments { len, stride, .. } = self.segments;
        let whole = self.taken / len;
        if self.unsent.end == 0 {
            self.seal(whole * stride, false)?;
        }
        self.send()?;
        self.taken %= len;
        self.segments.buffer.copy_within(whole * stride..whole * stride + self.taken, 0);
        self.segments.first += whole as u64;
        self.unsent = 0..0;
        Ok(())
    }

    fn seal(&mut self, end: usize, ends_stream: bool) -> io::Result<()> {
        self.unsent = 0..end;
        C::encrypt_batch(self.segments.packets(0..end, ends_stream)).map_err(|refused| {
            // Only associated data past the cipher's limit gets here, and it spoils every packet.
            self.unsent = 0..0;
            io::Error::new(ErrorKind::InvalidInput, refused)
        })
    }

    /// As `write_all`, but it remembers how far it came.
    fn send(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.sink.write(&self.segments.buffer[self.unsent.clone()]) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => self.unsent.start += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl<C: AeadBatch, W: Write> Write for Writer<C, W> {
    /// Fails with `InvalidInput`, and takes nothing, if the stream would pass 2^32 segments.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Segments { len, stride, first, .. } = self.segments;
        let room = (MAX_NUMBER + 1 - first) * len as u64 - self.taken as u64;
        if bytes.len() as u64 >= room {
            let message = "a stream has at most 2^32 segments";
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        // The sink is called before any byte is taken, since an error must mean that none was.
        if self.unsent.end > 0 || self.taken / len * stride == self.segments.buffer.len() {
            self.send_whole_segments()?;
        }
        if self.taken == 0
            && let sealed @ 1.. = self.segments.seal_from(bytes)
        {
            (self.taken, self.unsent) = (sealed, 0..self.segments.buffer.len());
            return Ok(sealed);
        }
        let (mut rest, start) = (bytes, self.taken / len * stride);
        for segment in self.segments.buffer[start..].chunks_mut(stride) {
            let free = &mut segment[self.taken % len..len];
            let piece;
            (piece, rest) = rest.split_at(free.len().min(rest.len()));
            free[..piece.len()].copy_from_slice(piece);
            self.taken += piece.len();
            if rest.is_empty() {
                break;
            }
        }
        Ok(bytes.len() - rest.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send_whole_segments()?;
        self.sink.flush()
    }
}

impl<C: AeadBatch, W> fmt::Debug for Writer<C, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, W> zeroize::ZeroizeOnDrop for Writer<C, W> {}

/// Skips a new writer's first segments, so that tests can reach the limit.
pub fn skip_segments<C: AeadBatch, W>(writer: &mut Writer<C, W>, count: u32) {
    writer.segments.first = count.into();
}
