//! Sealing a file that a consumer reads.

use super::header::{BURST, HEADER_LEN, plaintext_len};
use super::reading::copy;
use super::{Error, FileKey};
use crate::RoccaS;
use aead_batch::__internal::{Failure, Pieces, Sealing};
use alloc::vec::Vec;
use std::io::{self, BufRead, Read, Write};

impl FileKey {
    /// Seals all that `source` has into `sink`, in constant memory. Returns the bytes of plaintext.
    ///
    /// # Errors
    /// Those of the source and the sink, and [`Error::NoRandomness`].
    pub fn encrypt(&self, context: &[u8], source: impl Read, sink: impl Write) -> io::Result<u64> {
        copy(self.ciphertext(context, source)?.in_bursts(), sink).map(plaintext_of)
    }

    /// A reader of the sealed file that holds all of `source`, for a consumer that pulls, such as an
    /// HTTP client. It reads nothing yet.
    ///
    /// # Errors
    /// [`Error::NoRandomness`].
    pub fn ciphertext<R: Read>(&self, context: &[u8], source: R) -> Result<Ciphertext<R>, Error> {
        Ok(Ciphertext {
            sealing: self.sealing(context)?,
            plaintext: Pieces::new(source, 0, BURST / 2),
            failure: Failure::default(),
            in_bursts: false,
        })
    }
}

/// The plaintext in a file that was just sealed.
pub(super) fn plaintext_of(sealed_len: u64) -> u64 {
    plaintext_len(sealed_len).expect("a complete file has such a length")
}

/// A sealed file that is made as it is read, in constant memory. [`FileKey::ciphertext`] gives it.
///
/// An error or a panic of the source is final: every later read fails too, so a consumer never takes
/// it for the end. Only after `WouldBlock` may a read be made again.
pub struct Ciphertext<R> {
    sealing: Sealing<RoccaS>,
    plaintext: Pieces<R>,
    failure: Failure,
    in_bursts: bool,
}

impl<R> Ciphertext<R> {
    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.plaintext.source
    }

    /// The source. Bytes that are read straight from it are missing from the file.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.plaintext.source
    }

    /// Gives the source back. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.plaintext.source
    }

    /// Makes it hold back what does not complete a burst, for as long as the source keeps up.
    pub(super) fn in_bursts(self) -> Self {
        Self { in_bursts: true, ..self }
    }

    fn ready(&self) -> &[u8] {
        // A header is not worth a write of its own.
        let is_early = self.plaintext.is_flowing() || self.sealing.sealed().len() == HEADER_LEN;
        let holds_back = self.in_bursts && is_early && !self.sealing.has_ended();
        if holds_back { self.sealing.burst() } else { self.sealing.sealed() }
    }
}

impl<R: Read> BufRead for Ciphertext<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.ready().is_empty() && !self.sealing.has_ended() {
            self.failure.watch(|| {
                match self.plaintext.fill_buf()? {
                    [] => self.sealing.end(),
                    bytes => {
                        let count = self.sealing.push(bytes)?;
                        self.plaintext.consume(count);
                    }
                }
                Ok(())
            })?;
            // The next read of the source may wait, and no full chunk should wait with it.
            if self.plaintext.unread().is_empty() {
                self.sealing.seal_full_segments();
            }
        }
        Ok(self.ready())
    }

    fn consume(&mut self, count: usize) {
        self.sealing.consume(count);
    }
}

impl<R: Read> Read for Ciphertext<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&count| self.consume(count))
    }

    // The default would zero the vector's spare room first.
    fn read_to_end(&mut self, buffer: &mut Vec<u8>) -> io::Result<usize> {
        copy(self, buffer).map(|count| count as usize)
    }
}

aes_round::holds_secrets!(Ciphertext<R>);
