//! Opening a file from a `Read`.

use super::copy::copy;
use super::header::HEADER_LEN;
use super::{Error, FileKey};
use crate::{RoccaS, stream};
use aead_batch::__internal::OpenBuffer;
use std::io::{self, Read, Write};

/// The plaintext of a file, as [`FileKey::reader`] gives it.
pub type Reader<R> = stream::Reader<RoccaS, R>;

pub(super) type Buffer = OpenBuffer<RoccaS>;

impl FileKey {
    /// Opens the file that `source` has up to its end into `sink`, in constant memory. Returns the bytes
    /// of plaintext.
    ///
    /// The sink gets only authentic bytes, but **the file is complete only if this returns `Ok`**.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader) and of the sink.
    pub fn decrypt(
        &self,
        context: &[u8],
        mut source: impl Read,
        sink: impl Write,
    ) -> io::Result<u64> {
        copy(self.read_header(context, &mut source)?, source, sink)
    }

    /// Checks the header where `source` stands, and gives a reader of the plaintext. It can seek if
    /// `source` can.
    ///
    /// # Errors
    /// Those of the source, and `InvalidData` around [`Error::WrongKey`] or [`Error::Damaged`].
    pub fn reader<R: Read>(&self, context: &[u8], mut source: R) -> io::Result<Reader<R>> {
        Ok(self.read_header(context, &mut source)?.reader(source))
    }

    /// Checks the header at the start of `source`, and gives a buffer for the chunks behind it.
    pub(super) fn read_header(&self, context: &[u8], source: impl Read) -> io::Result<Buffer> {
        // `read_exact` could not tell a short file from an `UnexpectedEof` that the source itself reports.
        let mut header = [0; HEADER_LEN];
        let len = io::copy(&mut source.take(HEADER_LEN as u64), &mut &mut header[..])?;
        let header = header[..len as usize].try_into().map_err(|_| Error::Damaged)?;
        Ok(Buffer::new(self.check(context, header)?.0, 0))
    }
}
