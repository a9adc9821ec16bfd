//! Sealing a file from memory, in parts.

use super::header::{CHUNK_LEN, ChunkKey, FRAMING, HEADER_LEN, Header, SALT_LEN};
use super::{Error, FileKey};
use aead::Generate;
use aead::rand_core::TryCryptoRng;
use aead_batch::__internal::Span;

impl FileKey {
    /// Starts a file that is sealed in parts.
    ///
    /// # Errors
    /// [`Error::NoRandomness`].
    #[cfg(feature = "getrandom")]
    pub fn sealer(&self, context: &[u8]) -> Result<Sealer, Error> {
        Ok(Sealer::new(self, context, &super::header::new_salt()?))
    }

    /// Starts a file that is sealed in parts, with a salt of 24 bytes from `rng`.
    ///
    /// **Replaying a salt repeats every nonce**, which gives away plaintext and allows forgeries. So never
    /// use this to resume a file: seal each piece that must outlast a restart as a file of its own.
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
/// out. With `alloc`, each part allocates a place for its key.
///
/// A sealer cannot be cloned, since two files would then share their nonces:
///
/// ```compile_fail,E0277
/// fn clones<T: Clone>() {}
/// clones::<rocca::file::Sealer>();
/// ```
pub struct Sealer {
    header: Header,
    key: ChunkKey,
    /// The number of the first chunk that is in no part yet.
    next: u64,
}

impl Sealer {
    fn new(key: &FileKey, context: &[u8], salt: &[u8; SALT_LEN]) -> Self {
        let (header, key) = key.derive(context, salt);
        Self { header, key, next: 0 }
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
        let part = Part::new(self.key.clone(), Span { first: self.next, ends: false }, len)?;
        self.next += (len / CHUNK_LEN) as u64;
        Ok(part)
    }

    /// The part that ends the file. Every file needs one, and `len` may be anything, even zero.
    ///
    /// # Errors
    /// [`Error::TooLong`], if the file would reach 64 TiB.
    pub fn last_part(self, len: usize) -> Result<Part, Error> {
        Part::new(self.key, Span { first: self.next, ends: true }, len)
    }
}

/// The right to seal some chunks of a file, once.
///
/// A part cannot be cloned, since sealing it twice would repeat its nonces:
///
/// ```compile_fail,E0277
/// fn clones<T: Clone>() {}
/// clones::<rocca::file::Part>();
/// ```
#[must_use = "a file that lacks a part does not open"]
pub struct Part {
    key: ChunkKey,
    span: Span,
    len: usize,
    sealed_len: usize,
}

impl Part {
    fn new(key: ChunkKey, span: Span, len: usize) -> Result<Self, Error> {
        let sealed_len = FRAMING.sealed_len(span, len as u64)?;
        Ok(Self { key, span, len, sealed_len: sealed_len.try_into().map_err(|_| Error::TooLong)? })
    }

    /// How many bytes [`seal`](Self::seal) writes.
    pub fn sealed_len(&self) -> usize {
        self.sealed_len
    }

    /// Seals `plaintext` into the start of `output`, and returns how much of that it wrote.
    ///
    /// # Errors
    /// [`Error::WrongPartLen`] unless `plaintext` has the length that the part was made for, and
    /// [`Error::ShortOutput`]. Nothing is written then.
    pub fn seal(self, plaintext: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        if plaintext.len() != self.len {
            return Err(Error::WrongPartLen);
        }
        self.key.seal(self.span, plaintext, output)
    }
}

aes_round::holds_secrets!(Sealer);
aes_round::holds_secrets!(Part);
