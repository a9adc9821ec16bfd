//! Sealing what a program writes.

use super::FileKey;
use crate::RoccaS;
use crate::stream::Writer;
use aead_batch::__internal::writer;
use std::io::{self, Write};

impl FileKey {
    /// Seals what `fill` writes, and ends the file if that returns `Ok`. Otherwise the sink is left
    /// with a file that does not open.
    ///
    /// # Errors
    /// Those of `fill` and of the sink, and [`Error::NoRandomness`](super::Error::NoRandomness). An error or
    /// a panic of the sink counts even if `fill` ignores it, as a `BufWriter` does when it is dropped.
    pub fn encrypt_with<W: Write, T, E: From<io::Error>>(
        &self,
        context: &[u8],
        sink: W,
        fill: impl FnOnce(&mut Sink<W>) -> Result<T, E>,
    ) -> Result<T, E> {
        let writer = writer(self.sealing(context).map_err(io::Error::from)?, sink);
        let mut sink = Sink { writer, refusal: Refusal::default() };
        let value = fill(&mut sink)?;
        sink.refusal.check(&mut sink.writer)?;
        sink.writer.try_finish()?;
        Ok(value)
    }

    /// Writes a header, and gives a writer of the plaintext.
    ///
    /// **Hazardous:** the file opens only after [`finish`](Writer::finish), and no call fails if that is
    /// forgotten. [`encrypt_with`](Self::encrypt_with) cannot forget it.
    ///
    /// # Errors
    /// Those of the sink, and [`Error::NoRandomness`](super::Error::NoRandomness).
    #[cfg(feature = "hazmat")]
    pub fn writer<W: Write>(&self, context: &[u8], sink: W) -> io::Result<Writer<RoccaS, W>> {
        let mut writer = writer(self.sealing(context)?, sink);
        aead_batch::__internal::send_header(&mut writer)?;
        Ok(writer)
    }
}

/// Takes the plaintext in [`FileKey::encrypt_with`]. It is `Send` if `W` is.
///
/// `flush` sends every full chunk, but not the last, partial one. An error of the sink is final, except
/// that a call which gave `WouldBlock` may be made again.
pub struct Sink<W> {
    writer: Writer<RoccaS, W>,
    refusal: Refusal,
}

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.refusal.note(self.writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

aes_round::holds_secrets!(Sink<W>);

/// The error of a write that has not been made again. Ending the file would leave its bytes out.
#[derive(Default)]
pub(super) struct Refusal(Option<io::ErrorKind>);

impl Refusal {
    pub(super) fn note(&mut self, outcome: io::Result<usize>) -> io::Result<usize> {
        match &outcome {
            Ok(0) => {}
            Ok(_) => self.0 = None,
            Err(error) => self.0 = Some(error.kind()),
        }
        outcome
    }

    pub(super) fn check<W>(&self, writer: &mut Writer<RoccaS, W>) -> io::Result<()> {
        // A final error of the sink comes first, since it tells more.
        aead_batch::__internal::call_sink(writer, |_| match self.0 {
            Some(kind) => Err(io::Error::new(kind, "a write was refused, and not made again")),
            None => Ok(()),
        })
    }
}
