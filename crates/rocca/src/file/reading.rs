//! Opening a file from a `Read`.

use super::header::HEADER_LEN;
use super::{Error, FileKey};
use crate::RoccaS;
use crate::stream::Reader;
use aead_batch::__internal::{Boxed, copy};
use std::io::{self, Read, Write};
use std::vec::Vec;

impl FileKey {
    /// Opens the file that `source` has up to its end into `sink`, in constant memory. Returns the bytes
    /// of plaintext.
    ///
    /// The sink gets only authentic bytes, but **the file is whole only if this returns `Ok`**.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader) and of the sink.
    pub fn decrypt(
        &self,
        context: &[u8],
        source: impl Read,
        mut sink: impl Write,
    ) -> io::Result<u64> {
        let len = copy(&mut self.reader(context, source)?, &mut sink)?;
        sink.flush()?;
        Ok(len)
    }

    /// Checks the header where `source` stands, and gives a reader of the plaintext. It can seek if
    /// `source` can.
    ///
    /// # Errors
    /// Those of the source, and `InvalidData` around [`Error::WrongKey`] or [`Error::Damaged`].
    pub fn reader<R: Read>(&self, context: &[u8], mut source: R) -> io::Result<Reader<RoccaS, R>> {
        let mut header = Vec::with_capacity(HEADER_LEN);
        source.by_ref().take(HEADER_LEN as u64).read_to_end(&mut header)?;
        Ok(self.after_header(context, &header)?.reader(source))
    }

    /// The chunks behind a `header` that may have been cut.
    pub(super) fn after_header(
        &self,
        context: &[u8],
        header: &[u8],
    ) -> Result<Boxed<RoccaS>, Error> {
        Ok(self.check(context, header.try_into().map_err(|_| Error::Damaged)?)?.boxed())
    }
}
