//! Sealing a file that a consumer reads.

use super::copy::copy;
use super::{Error, FileKey};
use crate::RoccaS;
use aead_batch::__internal::{Fuse, Pipe, SealBuffer};
use alloc::vec::Vec;
use std::io::{self, BufRead, Read, Write};

impl FileKey {
    /// Seals everything from `source` into `sink`, in constant memory. Returns the number of plaintext bytes.
    ///
    /// # Errors
    /// Those of the source and the sink, and [`Error::NoRandomness`].
    pub fn encrypt(&self, context: &[u8], source: impl Read, sink: impl Write) -> io::Result<u64> {
        copy(self.seal_buffer(context)?, source, sink)
    }

    /// A reader of the sealed file that holds all of `source`, for a consumer that pulls, such as an
    /// HTTP client. It reads nothing yet.
    ///
    /// # Errors
    /// [`Error::NoRandomness`].
    pub fn ciphertext<R: Read>(&self, context: &[u8], source: R) -> Result<Ciphertext<R>, Error> {
        Ok(Ciphertext { buffer: self.seal_buffer(context)?, source, fuse: Fuse::default() })
    }
}

/// A sealed file that is made as it is read, in constant memory. [`FileKey::ciphertext`] gives it.
///
/// An error or a panic of the source is final: every later read fails too, so a consumer never takes
/// it for the end. Only after `WouldBlock` may a read be made again.
pub struct Ciphertext<R> {
    buffer: SealBuffer<RoccaS>,
    source: R,
    fuse: Fuse,
}

impl<R> Ciphertext<R> {
    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// The source. Bytes that are read straight from it are missing from the file.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Gives the source back. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<R: Read> BufRead for Ciphertext<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.buffer.output().is_empty() && self.buffer.total().is_none() {
            self.fuse.receive(&mut self.buffer, &mut self.source)?;
        }
        Ok(self.buffer.output())
    }

    fn consume(&mut self, count: usize) {
        self.buffer.consume(count);
    }
}

impl<R: Read> Read for Ciphertext<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }

    // The default would zero the vector's spare room first.
    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let start = buffer.len();
        while let bytes @ [_, ..] = self.fill_buf()? {
            buffer.extend_from_slice(bytes);
            self.consume(usize::MAX);
        }
        Ok(buffer.len() - start)
    }
}

aes_round::holds_secrets!(Ciphertext<R>);
