//! `Writer`, which encrypts what is written to it.

use super::failure::Failure;
use super::sealing::Sealing;
use crate::batch::AeadBatch;
use std::io::{self, ErrorKind, Write};

/// Encrypts what is written to it, in constant memory. Making one needs the feature `hazmat`.
///
/// Call [`finish`](Self::finish) or [`try_finish`](Self::try_finish) at the end. Dropping a writer
/// never finishes its stream, which then reads as truncated. `flush` does not write the last, partial
/// segment.
///
/// It is fastest with large writes, whose segments are encrypted straight from the caller's bytes.
///
/// An error or a panic of the sink is final: every later call fails too. Only after `Interrupted` or
/// `WouldBlock` may a `write`, `flush` or `try_finish` be made again.
pub struct Writer<C: AeadBatch, W> {
    sealing: Sealing<C>,
    sink: W,
    failure: Failure,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Writing,
    Finishing,
    Finished,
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
        Ok(writer(Sealing::new(Wiped::new(key).into(), &[], 1), sink))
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
        self.failure.check()?;
        if self.stage != Stage::Finished {
            self.stage = Stage::Finishing;
            self.send(Sealing::burst)?;
            self.sealing.end();
            self.flush()?;
            self.stage = Stage::Finished;
        }
        Ok(())
    }

    /// As `write_all` of some `part` of the sealed bytes, but it remembers how far it came.
    fn send(&mut self, part: impl Fn(&Sealing<C>) -> &[u8]) -> io::Result<()> {
        while let bytes @ [_, ..] = part(&self.sealing) {
            let outcome = self.failure.watch(|| match self.sink.write(bytes)? {
                0 => Err(ErrorKind::WriteZero.into()),
                count => Ok(count),
            });
            match outcome {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => self.sealing.consume(count?),
            }
        }
        Ok(())
    }
}

impl<C: AeadBatch, W: Write> Write for Writer<C, W> {
    /// Fails with `InvalidInput`, and takes nothing, if the stream would pass 2^32 segments or is
    /// being finished.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.failure.check()?;
        if self.stage != Stage::Writing {
            return Err(io::Error::new(ErrorKind::InvalidInput, "the writer has been finished"));
        }
        self.sealing.check_limit(bytes.len())?;
        // The sink is called before any byte is taken, since an error must mean that none was.
        self.send(Sealing::burst)?;
        Ok(self.sealing.push(bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sealing.seal_full_segments();
        self.send(Sealing::sealed)?;
        self.failure.watch(|| self.sink.flush())
    }
}

aes_round::opaque_debug!([C: AeadBatch, W] Writer<C, W>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, W> zeroize::ZeroizeOnDrop for Writer<C, W> {}

// These are no methods, so that users do not meet them.

/// A writer of what `sealing` gives.
pub fn writer<C: AeadBatch, W>(sealing: Sealing<C>, sink: W) -> Writer<C, W> {
    Writer { sealing, sink, failure: Failure::default(), stage: Stage::Writing }
}

/// Writes the header of a new writer now, and not with its first segments.
pub fn send_header<C: AeadBatch, W: Write>(writer: &mut Writer<C, W>) -> io::Result<()> {
    writer.send(Sealing::sealed)
}

/// Makes some other call of the sink, whose errors are final too.
pub fn call_sink<C: AeadBatch, W>(
    writer: &mut Writer<C, W>,
    call: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    writer.failure.watch(|| call(&mut writer.sink))
}

/// Skips forward to the segment `number`, so that tests can reach the limit.
pub fn skip_segments<C: AeadBatch, W>(writer: &mut Writer<C, W>, number: u32) {
    writer.sealing.skip_to(number.into());
}
