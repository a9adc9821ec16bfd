//! Sealing a file from memory, whole or in parts.

use super::header::{CHUNK_LEN, Chunks, HEADER_LEN, Header, LAYOUT, SALT_LEN};
use super::{Error, FileKey};
use aead::Generate;
use aead::rand_core::TryCryptoRng;
use aead_batch::__internal::Span;

impl FileKey {
    /// Seals a whole file.
    ///
    /// # Errors
    /// [`Error::NoRandomness`], or [`Error::TooLong`] from 64 TiB on.
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    pub fn seal(&self, context: &[u8], plaintext: &[u8]) -> Result<alloc::vec::Vec<u8>, Error> {
        let sealer = self.sealer(context)?;
        let (header, part) = (sealer.header, sealer.last_part(plaintext.len())?);
        let mut sealed = alloc::vec![0; HEADER_LEN + part.sealed_len()];
        sealed[..HEADER_LEN].copy_from_slice(&header);
        part.seal(plaintext, &mut sealed[HEADER_LEN..])?;
        Ok(sealed)
    }

    /// Starts a file that is sealed in parts.
    ///
    /// # Errors
    /// [`Error::NoRandomness`].
    #[cfg(feature = "getrandom")]
    pub fn sealer(&self, context: &[u8]) -> Result<Sealer, Error> {
        Ok(Sealer::new(self, context, &super::header::new_salt()?))
    }

    /// The same, with a salt of 24 bytes from `rng`.
    ///
    /// # Errors
    /// [`Error::NoRandomness`], if `rng` fails.
    pub fn sealer_with_rng(
        &self,
        context: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Sealer, Error> {
        let salt = Generate::try_generate_from_rng(rng).map_err(|_| Error::NoRandomness)?;
        Ok(Sealer::new(self, context, &salt))
    }
}

/// Hands out the parts of one file, which may then be sealed in any order and on any thread.
///
/// The file is the [`header`](Self::header), and then the parts in the order in which they were handed
/// out. Nothing here allocates.
///
/// It cannot be cloned, since two files would then share their nonces:
///
/// ```compile_fail,E0277
/// fn clones<T: Clone>() {}
/// clones::<rocca::file::Sealer>();
/// ```
pub struct Sealer {
    header: Header,
    chunks: Chunks,
    /// The number of the first chunk that is in no part yet.
    next: u64,
}

impl Sealer {
    fn new(key: &FileKey, context: &[u8], salt: &[u8; SALT_LEN]) -> Self {
        let (header, chunks) = key.derive(context, salt);
        Self { header, chunks, next: 0 }
    }

    /// The first bytes of the file.
    pub fn header(&self) -> &[u8; HEADER_LEN] {
        &self.header
    }

    /// The part for the next `len` bytes of plaintext.
    ///
    /// # Errors
    /// [`Error::PartialSegment`] unless `len` is a multiple of [`CHUNK_LEN`], and [`Error::TooLong`] if
    /// the file would reach 64 TiB. Nothing changes then.
    pub fn part(&mut self, len: usize) -> Result<Part, Error> {
        let part = self.next_part(len, false)?;
        self.next += (len / CHUNK_LEN) as u64;
        Ok(part)
    }

    /// The part that ends the file. Every file needs one, and `len` may be anything, even zero.
    ///
    /// # Errors
    /// [`Error::TooLong`], if the file would reach 64 TiB.
    pub fn last_part(self, len: usize) -> Result<Part, Error> {
        self.next_part(len, true)
    }

    fn next_part(&self, len: usize, ends: bool) -> Result<Part, Error> {
        let span = Span { first: self.next, ends };
        let sealed_len = LAYOUT.sealed_len(span, len as u64)?;
        let sealed_len = sealed_len.try_into().map_err(|_| Error::TooLong)?;
        Ok(Part { chunks: self.chunks.clone(), first: span.first, len, sealed_len })
    }
}

/// The right to seal some chunks of a file, once. It cannot be cloned:
///
/// ```compile_fail,E0277
/// fn clones<T: Clone>() {}
/// clones::<rocca::file::Part>();
/// ```
#[must_use = "a file that lacks a part does not open"]
pub struct Part {
    chunks: Chunks,
    /// Not a `Span`, whose padding could pick up secret bytes from the stack.
    first: u64,
    len: usize,
    sealed_len: usize,
}

impl Part {
    /// How many bytes [`seal`](Self::seal) writes.
    pub fn sealed_len(&self) -> usize {
        self.sealed_len
    }

    /// Seals `plaintext` into the start of `output`, and returns how much of that it wrote.
    ///
    /// # Errors
    /// [`Error::PartialSegment`] unless `plaintext` has the length that the part was made for, and
    /// [`Error::ShortOutput`]. Nothing is written then.
    pub fn seal(self, plaintext: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        if plaintext.len() != self.len {
            return Err(Error::PartialSegment);
        }
        // Only the last part has a tag beyond those of its whole chunks.
        let ends = LAYOUT.sealed_len(Span { first: self.first, ends: false }, self.len as u64)
            != Ok(self.sealed_len as u64);
        self.chunks.seal(Span { first: self.first, ends }, plaintext, output)
    }
}

aes_round::holds_secrets!(Sealer);
aes_round::holds_secrets!(Part);
