//! A stream with no I/O.

use super::error::Error;
use super::format::{Format, Span};
use crate::batch::AeadBatch;
use aead::array::typenum::{Diff, U5};
use aead::array::{Array, ArraySize};
use core::fmt;
use core::ops::Sub;

/// Seals and opens any segments of a stream, from one buffer to another.
///
/// **Sealing other bytes under a number that was used repeats a nonce**, which gives away plaintext
/// and allows forgeries. So a changed file needs a new prefix, and so does a longer one.
///
/// It has no position and never allocates, so threads can share it.
///
/// ```
/// use rocca::stream::Segments;
/// use rocca::{KeyInit, RoccaS};
///
/// let prefix = [1; 11].into(); // never twice under one key
/// let segments = Segments::new(RoccaS::new(&[7; 32].into()), &prefix, b"header", 4)?;
///
/// let (mut sealed, mut text) = ([0; 200], [0; 4]);
/// let len = segments.seal(0, true, b"one two three", &mut sealed)?;
/// assert_eq!(segments.plaintext_len(len as u64), Some(13));
/// segments.open(1, false, &sealed[4 + 32..2 * (4 + 32)], &mut text)?;
/// assert_eq!(&text, b"two ");
/// # Ok::<(), rocca::stream::Error>(())
/// ```
#[derive(Clone)]
pub struct Segments<'a, C: AeadBatch>(Format<C, &'a [u8]>);

impl<'a, C: AeadBatch> Segments<'a, C> {
    /// A stream whose segments have `segment_len` bytes of plaintext, except for the last.
    ///
    /// **A prefix must never repeat under one key.** Random ones of 11 bytes allow 2^28 streams.
    /// The 7 bytes of `RoccaS96` need a counter, or a fresh key for each stream.
    ///
    /// # Errors
    /// Unless `segment_len` is from 1 to 16 MiB.
    pub fn new(
        cipher: C,
        nonce_prefix: &Array<u8, Diff<C::NonceSize, U5>>,
        associated_data: &'a [u8],
        segment_len: usize,
    ) -> Result<Self, Error>
    where
        C::NonceSize: Sub<U5, Output: ArraySize>,
    {
        Format::stream(cipher, nonce_prefix, associated_data, segment_len).map(Self)
    }

    /// The length of a whole sealed stream, or `None` if it would pass 2^32 segments.
    pub fn sealed_len(&self, plaintext_len: u64) -> Option<u64> {
        self.0.layout.sealed_len(Span::WHOLE, plaintext_len).ok()
    }

    /// The plaintext in a whole stream, or `None` if no stream has that length.
    ///
    /// **It is not authenticated** until the last segment has been opened.
    pub fn plaintext_len(&self, sealed_len: u64) -> Option<u64> {
        self.0.layout.plaintext_len(Span::WHOLE, sealed_len).ok()
    }

    /// Seals segments from the number `first` on, and returns how much of `output` it wrote.
    /// **A number must never be used for other bytes.**
    ///
    /// `plaintext` is whole segments, perhaps none. If it `ends` the stream, they are followed by a
    /// shorter last segment, which may be empty.
    ///
    /// # Errors
    /// If that does not hold, if `output` is too short, or if a number is out of range: only a last
    /// segment may have 2^32 - 1. Nothing is written then.
    pub fn seal(
        &self,
        first: u32,
        ends: bool,
        plaintext: &[u8],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        self.0.seal(Span { first: first.into(), ends }, plaintext, output)
    }

    /// Opens segments from the number `first` on, and returns how much of `output` it wrote.
    ///
    /// `sealed` is whole segments, perhaps none. If it `ends` the stream, they are followed by the
    /// last segment, which may be whole too. Only a call that ends the stream shows that none is missing.
    ///
    /// # Errors
    /// [`Error::Damaged`] unless every segment is authentic, and otherwise as in [`seal`](Self::seal).
    /// No plaintext is in `output` then, not even that of the authentic segments.
    pub fn open(
        &self,
        first: u32,
        ends: bool,
        sealed: &[u8],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        self.0.open(Span { first: first.into(), ends }, sealed, output)
    }
}

impl<C: AeadBatch> fmt::Debug for Segments<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Segments").finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop> zeroize::ZeroizeOnDrop for Segments<'_, C> {}
