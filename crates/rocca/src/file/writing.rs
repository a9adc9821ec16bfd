//! Sealing a file into a `Write`.

use super::header::{Header, new_salt};
use super::{Error, FileKey};
use crate::RoccaS;
use crate::stream::Writer;
use aead_batch::__internal::{Boxed, copy};
use std::io::{self, Read, Write};
use std::string::ToString;

impl FileKey {
    /// Seals all that `source` has into `sink`, in constant memory. Returns the bytes of plaintext.
    ///
    /// # Errors
    /// Those of the source and of [`encrypt_with`](Self::encrypt_with).
    pub fn encrypt(
        &self,
        context: &[u8],
        mut source: impl Read,
        sink: impl Write,
    ) -> io::Result<u64> {
        self.encrypt_with(context, sink, |plaintext| copy(&mut source, plaintext))
    }

    /// Seals what `fill` writes, and ends the file if that returns `Ok`. Otherwise the sink is left
    /// with a file that no reader takes for whole.
    ///
    /// # Errors
    /// Those of [`writer`](Self::writer), of `fill` and of the sink. An error of the sink counts even
    /// if `fill` ignores it, as a `BufWriter` does when it is dropped.
    pub fn encrypt_with<T, E: From<io::Error>>(
        &self,
        context: &[u8],
        sink: impl Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut watched = Watched { inner: self.writer(context, sink)?, failure: None };
        let value = fill(&mut watched)?;
        watched.failure.map_or_else(|| watched.inner.try_finish(), Err)?;
        Ok(value)
    }

    /// Writes a header, and gives a writer of the plaintext. The file is whole only after
    /// [`finish`](Writer::finish), which [`encrypt_with`](Self::encrypt_with) cannot forget.
    ///
    /// # Errors
    /// Those of the sink, and [`Error::NoRandomness`].
    pub fn writer<W: Write>(&self, context: &[u8], mut sink: W) -> io::Result<Writer<RoccaS, W>> {
        let (header, chunks) = self.new_header(context)?;
        sink.write_all(&header)?;
        Ok(chunks.writer(sink))
    }

    pub(super) fn new_header(&self, context: &[u8]) -> Result<(Header, Boxed<RoccaS>), Error> {
        let (header, chunks) = self.derive(context, &new_salt()?);
        Ok((header, chunks.boxed()))
    }
}

/// A writer that remembers its first error.
struct Watched<W> {
    inner: W,
    failure: Option<io::Error>,
}

impl<W> Watched<W> {
    fn watch<T>(&mut self, call: impl FnOnce(&mut W) -> io::Result<T>) -> io::Result<T> {
        call(&mut self.inner).inspect_err(|error| {
            // An interruption asks for another try, and loses nothing.
            if error.kind() != io::ErrorKind::Interrupted {
                self.failure.get_or_insert_with(|| io::Error::new(error.kind(), error.to_string()));
            }
        })
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(|inner| inner.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(W::flush)
    }
}
