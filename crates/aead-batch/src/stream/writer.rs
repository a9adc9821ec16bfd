//! `Writer`, which encrypts what is written to it.

use super::boxed::Boxed;
use super::buffer::{Buffer, segments_at_once};
use super::error::Error;
use super::format::{MAX_NUMBER, Span};
use crate::batch::AeadBatch;
use aead::array::typenum::Unsigned;
use core::ops::Range;
use std::io::{self, ErrorKind, Write};

/// Encrypts what is written to it, in constant memory. `FileKey::writer` of the crate `rocca` makes one.
///
/// Call [`finish`](Self::finish) or [`try_finish`](Self::try_finish) at the end. Dropping a writer
/// never finishes its stream, which then reads as truncated. `flush` does not write the last, partial
/// segment.
///
/// It is fastest with large writes, whose segments are encrypted straight from the caller's bytes.
///
/// After an error or a panic of the sink, `write`, `flush` and `try_finish` may be called again: a
/// `write` that fails has taken nothing. **Do not repeat a failed `write_all`**, which may have taken a
/// part of its bytes, and would write that part twice.
pub struct Writer<C: AeadBatch, W> {
    format: Boxed<C>,
    sink: W,
    buffer: Buffer,
    /// How many segments the buffer may hold, and the number of the first.
    capacity: usize,
    first: u64,
    /// How many bytes of plaintext the buffer has taken, laid out with room for the tags.
    taken: usize,
    /// The sealed bytes at the start of the buffer end at `end`; the sink has those before `start`.
    unsent: Range<usize>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Writing,
    Finishing,
    LastSealed,
    Finished,
}

impl<C: AeadBatch> Boxed<C> {
    /// A writer that starts at the first segment.
    pub fn writer<W>(self, sink: W) -> Writer<C, W> {
        Writer {
            capacity: segments_at_once(self.layout.len),
            format: self,
            sink,
            buffer: Buffer::default(),
            first: 0,
            taken: 0,
            unsent: 0..0,
            stage: Stage::Writing,
        }
    }
}

impl<C: AeadBatch, W> Writer<C, W> {
    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.sink
    }

    /// The sink. Bytes that are written straight to it damage the stream.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.sink
    }
}

impl<C: AeadBatch, W: Write> Writer<C, W> {
    /// Starts a stream whose segments have `segment_len` bytes of plaintext, from 1 to 16 MiB. The
    /// last one is shorter, and may be empty. Nothing is written but the segments.
    ///
    /// **Hazardous:** see [the rules for nonces](super#sealing).
    ///
    /// # Errors
    /// `InvalidInput`, if `segment_len` is out of range.
    #[cfg(feature = "hazmat")]
    pub fn new(
        cipher: C,
        nonce_prefix: &super::NoncePrefix<C>,
        associated_data: &[u8],
        segment_len: usize,
        sink: W,
    ) -> io::Result<Self> {
        use super::format::Format;
        let format = Format::stream(cipher, nonce_prefix, associated_data.into(), segment_len)?;
        Ok(format.boxed().writer(sink))
    }

    /// Calls [`try_finish`](Self::try_finish), and gives the sink back.
    ///
    /// # Errors
    /// Those of the sink. The stream is then incomplete, and the sink is dropped.
    pub fn finish(mut self) -> io::Result<W> {
        self.try_finish()?;
        Ok(self.sink)
    }

    /// Writes the rest and the last segment, and flushes the sink. From now on, `write` fails.
    ///
    /// # Errors
    /// Those of the sink, such as `WouldBlock`. Another call goes on from there. After a success,
    /// it does nothing.
    pub fn try_finish(&mut self) -> io::Result<()> {
        if self.stage < Stage::LastSealed {
            self.stage = Stage::Finishing;
            self.make_room()?;
            let end = self.place_of(self.taken) + C::TagSize::USIZE;
            self.reserve(end);
            self.seal(true, None, end);
            self.stage = Stage::LastSealed;
        }
        if self.stage < Stage::Finished {
            self.flush()?;
            self.stage = Stage::Finished;
        }
        Ok(())
    }

    /// Where in the buffer a byte of plaintext goes.
    fn place_of(&self, index: usize) -> usize {
        index + index / self.format.layout.len * C::TagSize::USIZE
    }

    fn reserve(&mut self, len: usize) {
        self.buffer.reserve(
            len,
            self.capacity * self.format.layout.stride,
            self.place_of(self.taken),
        );
    }

    fn seal(&mut self, ends: bool, plaintext: Option<&[u8]>, end: usize) {
        self.format.fill(Span { first: self.first, ends }, plaintext, &mut self.buffer[..end]);
        self.unsent = 0..end;
    }

    /// Leaves the buffer with nothing sealed, and less than full.
    fn make_room(&mut self) -> io::Result<()> {
        if self.unsent.end > 0 || self.taken == self.capacity * self.format.layout.len {
            self.send_whole_segments()?;
        }
        Ok(())
    }

    /// Leaves less than a segment in the buffer, at its start.
    fn send_whole_segments(&mut self) -> io::Result<()> {
        let whole = self.taken / self.format.layout.len;
        let end = whole * self.format.layout.stride;
        if self.unsent.end == 0 {
            self.seal(false, None, end);
        }
        self.send()?;
        self.taken %= self.format.layout.len;
        self.buffer.copy_within(end..end + self.taken, 0);
        (self.first, self.unsent) = (self.first + whole as u64, 0..0);
        Ok(())
    }

    /// As `write_all`, but it remembers how far it came.
    fn send(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.sink.write(&self.buffer[self.unsent.clone()]) {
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
    /// Fails with `InvalidInput`, and takes nothing, if the stream would pass 2^32 segments or is
    /// being finished.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (len, full) = (self.format.layout.len, self.capacity * self.format.layout.len);
        if self.stage != Stage::Writing {
            return Err(io::Error::new(ErrorKind::InvalidInput, "the stream has been ended"));
        } else if bytes.len() as u64
            >= (MAX_NUMBER + 1 - self.first) * len as u64 - self.taken as u64
        {
            return Err(Error::TooLong.into());
        }
        // The sink is called before any byte is taken, since an error must mean that none was.
        self.make_room()?;
        let mut rest = &bytes[..bytes.len().min(full - self.taken)];
        let (count, end) = (rest.len(), self.place_of(self.taken + rest.len()));
        self.reserve(end);
        if count == full {
            self.seal(false, Some(rest), end);
            self.taken = full;
            return Ok(count);
        }
        while !rest.is_empty() {
            let (piece, at);
            (piece, rest) = rest.split_at(rest.len().min(len - self.taken % len));
            (at, self.taken) = (self.place_of(self.taken), self.taken + piece.len());
            self.buffer[at..][..piece.len()].copy_from_slice(piece);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.stage < Stage::LastSealed { self.send_whole_segments() } else { self.send() }?;
        self.sink.flush()
    }
}

aes_round::opaque_debug!([C: AeadBatch, W] Writer<C, W>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, W> zeroize::ZeroizeOnDrop for Writer<C, W> {}

/// Skips a new writer's first segments, so that tests can reach the limit.
pub fn skip_segments<C: AeadBatch, W>(writer: &mut Writer<C, W>, count: u32) {
    writer.first = count.into();
}
