//! `Writer`, which encrypts what is written to it.

use super::buffer::Pipe;
use super::fuse::Fuse;
use super::seal_buffer::SealBuffer;
use crate::batch::AeadBatch;
use std::io::{self, ErrorKind, Write};

/// Encrypts what is written to it, in constant memory. Making one needs the feature `hazmat`.
///
/// Call [`finish`](Self::finish) or [`try_finish`](Self::try_finish) at the end. Dropping a writer
/// never finishes its stream, which then reads as truncated. `flush` does not write the last, partial
/// segment.
///
/// It is fastest with large writes, whose segments are encrypted straight from the caller's bytes. Writes
/// of less than 4 KiB keep its buffer small.
///
/// An error or a panic of the sink is final: every later call fails too. Only after `WouldBlock`
/// may a `write`, `flush` or `try_finish` be made again.
pub struct Writer<C: AeadBatch, W> {
    buffer: SealBuffer<C>,
    sink: W,
    fuse: Fuse,
    /// Whether the last segment has been sent, and the sink has been flushed.
    is_finished: bool,
}

impl<C: AeadBatch> SealBuffer<C> {
    /// A writer of plaintext, whose output goes to `sink`.
    pub fn writer<W>(self, sink: W) -> Writer<C, W> {
        Writer { buffer: self, sink, fuse: Fuse::default(), is_finished: false }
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
        use {super::key::StreamKey, aes_round::__internal::Wiped};
        let key = StreamKey::of_stream(cipher, nonce_prefix, associated_data.into(), segment_len)?;
        Ok(SealBuffer::new(Wiped::new(key).into(), &[]).writer(sink))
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
    /// Those of the sink. After `WouldBlock`, another call goes on from there. After a success, it
    /// does nothing.
    pub fn try_finish(&mut self) -> io::Result<()> {
        if !self.is_finished {
            self.buffer.seal_waiting(self.buffer.total().is_none());
            self.flush().map(|()| self.is_finished = true)?;
        }
        self.fuse.check()
    }
}

impl<C: AeadBatch, W: Write> Write for Writer<C, W> {
    /// Fails with `InvalidInput`, and takes nothing, if the stream would pass 2^32 segments or is
    /// being finished.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.fuse.check()?;
        if self.buffer.total().is_some() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "the writer has been finished"));
        }
        self.buffer.check_limit(bytes.len())?;
        // The sink is called before any byte is accepted, since `Write` requires that a failed call has accepted
        // none.
        self.fuse.send(&mut self.buffer, Pipe::due, &mut self.sink)?;
        Ok(self.buffer.push(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.seal_waiting(false);
        self.fuse.send(&mut self.buffer, Pipe::output, &mut self.sink)?;
        self.fuse.watch(|| self.sink.flush())
    }
}

aes_round::opaque_debug!([C: AeadBatch, W] Writer<C, W>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, W> zeroize::ZeroizeOnDrop for Writer<C, W> {}
