//! Opening a file from a `Read`.

use super::header::{BURST, CHUNK_LEN, HEADER_LEN};
use super::{Error, FileKey};
use crate::{RoccaS, stream};
use aead_batch::__internal::{Pieces, read_once, reader};
use std::io::{self, BufRead, Read, Write};

/// The plaintext of a file, as [`FileKey::reader`] gives it.
pub type Reader<R> = stream::Reader<RoccaS, R>;

impl FileKey {
    /// Opens the file that `source` has up to its end into `sink`, in constant memory. Returns the bytes
    /// of plaintext.
    ///
    /// The sink gets only authentic bytes, but **the file is complete only if this returns `Ok`**.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader) and of the sink.
    pub fn decrypt(&self, context: &[u8], source: impl Read, sink: impl Write) -> io::Result<u64> {
        copy(Bursts::new(self.reader(context, source)?), sink)
    }

    /// Checks the header where `source` stands, and gives a reader of the plaintext. It can seek if
    /// `source` can.
    ///
    /// # Errors
    /// Those of the source, and `InvalidData` around [`Error::WrongKey`] or [`Error::Damaged`].
    pub fn reader<R: Read>(&self, context: &[u8], mut source: R) -> io::Result<Reader<R>> {
        // `read_exact` would not tell a short file from an `UnexpectedEof` of the source's own.
        let (mut header, mut len) = ([0; HEADER_LEN], 0);
        while len < HEADER_LEN
            && let count @ 1.. = read_once(&mut source, &mut header[len..])?
        {
            len += count;
        }
        Ok(self.after_header(context, &header[..len], source)?)
    }

    /// A reader of the chunks behind a `header` that may have been cut.
    pub(super) fn after_header<R>(
        &self,
        context: &[u8],
        header: &[u8],
        source: R,
    ) -> Result<Reader<R>, Error> {
        let key = self.check(context, header.try_into().map_err(|_| Error::Damaged)?)?;
        Ok(reader(key.0, 0, BURST, source))
    }
}

/// The plaintext of a file in large pieces. The reader's own buffer has a tag after each chunk, so it
/// serves only for the first, which spares a short file a second buffer.
pub(super) struct Bursts<R> {
    pub(super) pieces: Pieces<Reader<R>>,
    left_of_first: usize,
}

impl<R> Bursts<R> {
    pub(super) fn new(reader: Reader<R>) -> Self {
        Self { pieces: Pieces::new(reader, CHUNK_LEN, BURST), left_of_first: CHUNK_LEN }
    }
}

impl<R: Read> BufRead for Bursts<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.left_of_first > 0 { self.pieces.source.fill_buf() } else { self.pieces.fill_buf() }
    }

    fn consume(&mut self, count: usize) {
        if self.left_of_first > 0 {
            self.pieces.source.consume(count);
            self.left_of_first -= count;
        } else {
            self.pieces.consume(count);
        }
    }
}

impl<R: Read> Read for Bursts<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }
}

/// As `io::copy` and a flush, with no second buffer.
pub(super) fn copy(mut source: impl BufRead, mut sink: impl Write) -> io::Result<u64> {
    let mut total = 0;
    while let bytes @ [_, ..] = source.fill_buf()? {
        let count = bytes.len();
        sink.write_all(bytes)?;
        source.consume(count);
        total += count as u64;
    }
    sink.flush().map(|()| total)
}
