//! Sealing what a program writes.

use super::FileKey;
use crate::RoccaS;
use crate::stream::Writer;
use aead_batch::__internal::Fuse;
use std::io::{self, Write};

impl FileKey {
    /// Seals what `fill` writes, and ends the file if that returns `Ok`. Otherwise the sink is left
    /// with a file that does not open.
    ///
    /// # Errors
    /// Those of `fill` and of the sink, and [`Error::NoRandomness`](super::Error::NoRandomness). An error or
    /// a panic of a write counts even if `fill` ignores it, as a `BufWriter` does when it is dropped.
    pub fn encrypt_with<W: Write, T, E: From<io::Error>>(
        &self,
        context: &[u8],
        sink: W,
        fill: impl FnOnce(&mut Sink<W>) -> Result<T, E>,
    ) -> Result<T, E> {
        let writer = self.seal_buffer(context).map_err(io::Error::from)?.writer(sink);
        let mut sink = Sink { writer, fuse: Fuse::strict() };
        let value = fill(&mut sink)?;
        sink.fuse.check()?;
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
    pub fn writer<W: Write>(&self, context: &[u8], mut sink: W) -> io::Result<Writer<RoccaS, W>> {
        let mut buffer = self.seal_buffer(context)?;
        Fuse::strict().send(&mut buffer, aead_batch::__internal::Pipe::output, &mut sink)?;
        Ok(buffer.writer(sink))
    }
}

/// Takes the plaintext in [`FileKey::encrypt_with`]. It is `Send` if `W` is.
///
/// `flush` sends every full chunk, but not the last, partial one. Every error is final, even
/// `WouldBlock`: whoever ignored it would otherwise leave a hole in an authentic file.
pub struct Sink<W> {
    writer: Writer<RoccaS, W>,
    fuse: Fuse,
}

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.fuse.watch(|| self.writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.fuse.watch(|| self.writer.flush())
    }
}

aes_round::holds_secrets!(Sink<W>);
