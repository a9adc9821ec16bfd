//! Sealing a file from memory, in parts.

use super::header::{CHUNK_LEN, ChunkKey, FRAMING, Header, SALT_LEN, TAG_LEN, place_of, span_at};
use super::{Error, FileKey};
use aead::Generate;
use aead::rand_core::TryCryptoRng;
use aead_batch::__internal::Span;
use core::ops::Range;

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
/// With `alloc`, each part keeps its key in a heap allocation.
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// use rocca::{aead::Generate, file::FileKey};
///
/// let (key, data, mut file) = (FileKey::generate(), vec![7; 100_000], Vec::new());
/// for part in key.sealer(b"video")?.parts(data.len() as u64, 32 * 1024)? {
///     let (range, mut sealed) = (part.range(), vec![0; part.sealed_len()]);
///     part.seal(&data[range.start as usize..range.end as usize], &mut sealed)?;
///     file.append(&mut sealed); // or upload it
/// }
/// assert!(key.open(b"video", &file)? == data);
/// # }
/// # Ok::<(), rocca::file::Error>(())
/// ```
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
    /// The plaintext that is in parts already.
    len: u64,
}

impl Sealer {
    fn new(key: &FileKey, context: &[u8], salt: &[u8; SALT_LEN]) -> Self {
        let (header, key) = key.derive(context, salt);
        Self { header, key, len: 0 }
    }

    /// Every part of a file with `plaintext_len` bytes, in order. There is always at least one. The first
    /// begins with the header, and the last ends the file.
    ///
    /// Each but the last has `part_len` bytes of plaintext, rounded down to whole chunks, and at least one chunk.
    ///
    /// # Errors
    /// [`Error::TooLong`], if the file would reach 64 TiB, or if a part or their number does not fit a `usize`.
    /// [`Error::WrongPartLen`], if the hazardous `part` has been called.
    pub fn parts(self, plaintext_len: u64, part_len: usize) -> Result<Parts, Error> {
        if self.len > 0 {
            return Err(Error::WrongPartLen);
        }
        let part_len = (part_len / CHUNK_LEN * CHUNK_LEN).max(CHUNK_LEN) as u64;
        FRAMING.sealed_len(Span::ALL, plaintext_len)?;
        fits(place_of(part_len.min(plaintext_len)) + TAG_LEN as u64)?;
        let left = fits(plaintext_len.div_ceil(part_len).max(1))?;
        Ok(Parts { sealer: self, plaintext_len, part_len, left })
    }

    /// The part for the next `len` bytes. It has the header if that is given.
    fn take(&mut self, len: u64, ends: bool, header: Option<Header>) -> Part {
        self.len += len;
        Part { key: self.key.clone(), header, range: self.len - len..self.len, ends }
    }
}

/// The calls for a file whose length is not known in advance. The file consists of the header, and then the
/// parts in the order in which they were handed out.
///
/// **Hazardous:** the file opens only if it has the header and a last part, and no call fails without them.
#[cfg(feature = "hazmat")]
impl Sealer {
    /// The first bytes of the file.
    pub fn header(&self) -> &[u8; super::HEADER_LEN] {
        &self.header
    }

    /// The part for the next `len` bytes of plaintext.
    ///
    /// # Errors
    /// [`Error::PartialSegment`] unless `len` is a multiple of [`CHUNK_LEN`], and [`Error::TooLong`] if
    /// the file would reach 64 TiB. Nothing changes then.
    pub fn part(&mut self, len: usize) -> Result<Part, Error> {
        fits(FRAMING.sealed_len(span_at(self.len, false), len as u64)?)?;
        Ok(self.take(len as u64, false, None))
    }

    /// The part that ends the file. Every file needs one, and `len` may be anything, even zero.
    ///
    /// # Errors
    /// [`Error::TooLong`], if the file would reach 64 TiB.
    pub fn last_part(mut self, len: usize) -> Result<Part, Error> {
        fits(FRAMING.sealed_len(span_at(self.len, true), len as u64)?)?;
        Ok(self.take(len as u64, true, None))
    }
}

fn fits(len: u64) -> Result<usize, Error> {
    len.try_into().map_err(|_| Error::TooLong)
}

/// The parts of a file, as [`Sealer::parts`] gives them.
#[must_use = "a file that lacks a part does not open"]
pub struct Parts {
    sealer: Sealer,
    plaintext_len: u64,
    part_len: u64,
    left: usize,
}

impl Iterator for Parts {
    type Item = Part;

    fn next(&mut self) -> Option<Part> {
        self.left = self.left.checked_sub(1)?;
        let Sealer { header, len, .. } = self.sealer;
        let part_len = self.part_len.min(self.plaintext_len - len);
        Some(self.sealer.take(part_len, self.left == 0, (len == 0).then_some(header)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Parts {}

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
    header: Option<Header>,
    range: Range<u64>,
    ends: bool,
}

impl Part {
    /// The plaintext that it seals.
    pub fn range(&self) -> Range<u64> {
        self.range.clone()
    }

    /// The range of the file that [`seal`](Self::seal) produces.
    pub fn sealed_range(&self) -> Range<u64> {
        let start = if self.header.is_some() { 0 } else { place_of(self.range.start) };
        start..place_of(self.range.end) + u64::from(self.ends) * TAG_LEN as u64
    }

    /// How many bytes [`seal`](Self::seal) writes.
    pub fn sealed_len(&self) -> usize {
        (self.sealed_range().end - self.sealed_range().start) as usize
    }

    /// Seals `plaintext` into the start of `output`, and returns how much of that it wrote.
    ///
    /// # Errors
    /// [`Error::WrongPartLen`] unless `plaintext` has the length that the part was made for, and
    /// [`Error::ShortOutput`]. Nothing is written then.
    pub fn seal(self, plaintext: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        if plaintext.len() as u64 != self.range.end - self.range.start {
            return Err(Error::WrongPartLen);
        }
        let output = output.get_mut(..self.sealed_len()).ok_or(Error::ShortOutput)?;
        let header = self.header.as_slice().as_flattened();
        output[..header.len()].copy_from_slice(header);
        let span = span_at(self.range.start, self.ends);
        self.key.seal(span, plaintext, &mut output[header.len()..])?;
        Ok(output.len())
    }
}

aes_round::holds_secrets!(Sealer);
aes_round::holds_secrets!(Parts);
aes_round::holds_secrets!(Part);
