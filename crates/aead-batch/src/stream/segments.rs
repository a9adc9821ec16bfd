//! A stream with no I/O.

use super::NoncePrefix;
use super::error::Error;
use super::framing::Span;
use super::key::StreamKey;
use crate::batch::AeadBatch;
use aes_round::__internal::Wiped;

/// Opens any segments of a stream, from one buffer to another. With `hazmat` it seals them too.
///
/// It keeps no position and never allocates, so threads can share it.
///
#[cfg_attr(not(doctest), doc = include_str!("../../doc/segments.md"))]
#[derive(Clone)]
pub struct Segments<'a, C: AeadBatch>(Wiped<StreamKey<C, &'a [u8]>>);

impl<'a, C: AeadBatch> Segments<'a, C> {
    /// A stream whose segments have `segment_len` bytes of plaintext, except for the last.
    ///
    /// # Errors
    /// If `segment_len` is not between 1 byte and 16 MiB.
    pub fn new(
        cipher: C,
        nonce_prefix: &NoncePrefix<C>,
        associated_data: &'a [u8],
        segment_len: usize,
    ) -> Result<Self, Error> {
        let key = StreamKey::of_stream(cipher, nonce_prefix, associated_data, segment_len)?;
        Ok(Self(Wiped::new(key)))
    }

    /// The length of a whole sealed stream, or `None` if it would pass 2^32 segments.
    pub fn sealed_len(&self, plaintext_len: u64) -> Option<u64> {
        self.0.framing.sealed_len(Span::ALL, plaintext_len).ok()
    }

    /// The plaintext in a whole stream, or `None` if no stream has that length.
    ///
    /// **It is not authenticated** until the last segment has been opened.
    pub fn plaintext_len(&self, sealed_len: u64) -> Option<u64> {
        self.0.framing.plaintext_len(Span::ALL, sealed_len).ok()
    }

    /// Seals segments from the number `first` on, and returns how much of `output` it wrote.
    ///
    /// **Hazardous:** see [the rules for nonces](super#sealing). Sealing other bytes under a number that
    /// was used repeats a nonce too, so a changed stream needs a new prefix, and so does a longer one.
    ///
    /// `plaintext` consists of zero or more whole segments. If it `ends` the stream, they are followed by a
    /// shorter last segment, which may be empty.
    ///
    /// # Errors
    /// If that does not hold, if `output` is too short, or if a number is out of range: only a last
    /// segment may have 2^32 - 1. Nothing is written then.
    #[cfg(feature = "hazmat")]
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
    /// `sealed` consists of zero or more whole segments. If it `ends` the stream, they are followed by the last
    /// segment, which may be whole too. Only a call that ends the stream proves that no segment is missing.
    ///
    /// # Errors
    /// [`Error::Damaged`] unless every segment is authentic, and other errors if `sealed` has a part of
    /// a segment or `output` is too short. No plaintext is in `output` then, not even an authentic part.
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

aes_round::opaque_debug!([C: AeadBatch] Segments<'_, C>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop> zeroize::ZeroizeOnDrop for Segments<'_, C> {}
