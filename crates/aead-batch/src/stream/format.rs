//! The format of a stream: the lengths, numbers and nonces of its segments.

use super::error::Error;
use crate::batch::AeadBatch;
use crate::packet::Packet;
use aead::array::typenum::Unsigned;
use aead::{Nonce, Tag};

/// The longest segment. A stream's buffer holds up to four.
const MAX_SEGMENT_LEN: usize = 16 << 20;

/// The highest number that a segment can have. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

/// Consecutive segments, from the number `first`. If the stream `ends`, the final one is its last.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) first: u64,
    pub(super) ends: bool,
}

impl Span {
    /// Whether `count` segments have numbers that a stream may use.
    pub(super) fn has_room_for(self, count: u64) -> bool {
        count <= MAX_NUMBER + u64::from(self.ends) - self.first
    }
}

/// The associated data is `A`, which is borrowed or owned.
#[derive(Clone)]
pub(super) struct Format<C: AeadBatch, A> {
    cipher: C,
    /// The prefix, and zeros.
    nonce: Nonce<C>,
    ad: A,
    /// The plaintext in a whole segment, and that with its tag.
    pub(super) len: usize,
    pub(super) stride: usize,
}

impl<C: AeadBatch, A: AsRef<[u8]>> Format<C, A> {
    pub(super) fn new(cipher: C, prefix: &[u8], ad: A, len: usize) -> Result<Self, Error> {
        if !(1..=MAX_SEGMENT_LEN).contains(&len) {
            return Err(Error::BadSegmentLen);
        } else if ad.as_ref().len() as u64 > C::AD_MAX {
            return Err(Error::TooLong);
        }
        let mut nonce = Nonce::<C>::default();
        nonce[..prefix.len()].copy_from_slice(prefix);
        Ok(Self { cipher, nonce, ad, len, stride: len + C::TagSize::USIZE })
    }

    /// The sealed bytes of a `span` with so much plaintext.
    pub(super) fn sealed_len(&self, span: Span, plaintext_len: u64) -> Result<u64, Error> {
        let count = (plaintext_len / self.len as u64).saturating_add(span.ends.into());
        if !span.ends && !plaintext_len.is_multiple_of(self.len as u64) {
            Err(Error::PartialSegment)
        } else if span.has_room_for(count) {
            Ok(plaintext_len + count * C::TagSize::U64)
        } else {
            Err(Error::TooLong)
        }
    }

    /// The plaintext in a `span` of so many sealed bytes. A last segment may be whole.
    pub(super) fn plaintext_len(&self, span: Span, sealed_len: u64) -> Result<u64, Error> {
        let (count, rest) =
            (sealed_len.div_ceil(self.stride as u64), sealed_len % self.stride as u64);
        let lacks_tag = count == 0 || (1..C::TagSize::U64).contains(&rest);
        match (span.ends, span.has_room_for(count)) {
            (true, has_room) if lacks_tag || !has_room => Err(Error::Damaged),
            (false, _) if rest > 0 => Err(Error::PartialSegment),
            (false, false) => Err(Error::TooLong),
            _ => Ok(sealed_len - count * C::TagSize::U64),
        }
    }

    /// Fills `sealed`, which must have the [`sealed_len`](Self::sealed_len). With no `plaintext`,
    /// each segment is sealed in place.
    pub(super) fn seal(&self, span: Span, mut plaintext: Option<&[u8]>, sealed: &mut [u8]) {
        let (nonces, ad) = (self.nonces(span, sealed.len()), self.ad.as_ref());
        let packets = sealed.chunks_mut(self.stride).zip(nonces).map(|(segment, nonce)| {
            let (body, tag) = split_mut::<C>(segment);
            match plaintext.as_mut().and_then(|rest| rest.split_off(..body.len())) {
                Some(input) => Packet::to_encrypt(&self.cipher, &nonce, ad, input, body, tag),
                None => Packet::new(&self.cipher, &nonce, ad, body, tag),
            }
        });
        C::encrypt_batch(packets).expect("the lengths agree, and `new` has checked the limit");
    }

    /// Decrypts into `output`, which must have the [`plaintext_len`](Self::plaintext_len).
    ///
    /// Returns how many segments come before the first forgery. The rest of `output` is zeroed.
    pub(super) fn open(&self, span: Span, sealed: &[u8], output: &mut [u8]) -> usize {
        let (nonces, mut rest) = (self.nonces(span, sealed.len()), &mut *output);
        let authentic =
            count_authentic(sealed.chunks(self.stride).zip(nonces).map(|(segment, nonce)| {
                let (body, tag) = segment.split_at(segment.len() - C::TagSize::USIZE);
                let tag = tag.try_into().expect("the length is that of a tag");
                let output = rest.split_off_mut(..body.len()).unwrap_or_default();
                Packet::to_decrypt(&self.cipher, &nonce, self.ad.as_ref(), body, output, tag)
            }));
        output.get_mut(authentic * self.len..).unwrap_or_default().fill(0);
        authentic
    }

    /// As [`open`](Self::open), but in place. A forgery keeps its ciphertext.
    #[cfg(feature = "std")]
    pub(super) fn open_in_place(&self, span: Span, sealed: &mut [u8]) -> usize {
        let nonces = self.nonces(span, sealed.len());
        count_authentic(sealed.chunks_mut(self.stride).zip(nonces).map(|(segment, nonce)| {
            let (body, tag) = split_mut::<C>(segment);
            Packet::new(&self.cipher, &nonce, self.ad.as_ref(), body, tag)
        }))
    }

    /// The prefix, the number in four big-endian bytes, and 1 for the last segment.
    fn nonces(&self, span: Span, sealed_len: usize) -> impl Iterator<Item = Nonce<C>> {
        let count = sealed_len.div_ceil(self.stride) as u64;
        assert!(span.has_room_for(count), "a nonce would repeat");
        (0..count).map(move |i| {
            let (mut nonce, at) = (self.nonce.clone(), C::NonceSize::USIZE - 5);
            nonce[at..at + 4].copy_from_slice(&((span.first + i) as u32).to_be_bytes());
            nonce[at + 4] = u8::from(span.ends && i + 1 == count);
            nonce
        })
    }
}

fn split_mut<C: AeadBatch>(segment: &mut [u8]) -> (&mut [u8], &mut Tag<C>) {
    let (body, tag) = segment.split_at_mut(segment.len() - C::TagSize::USIZE);
    (body, tag.try_into().expect("the length is that of a tag"))
}

fn count_authentic<'a, C: AeadBatch + 'a>(packets: impl Iterator<Item = Packet<'a, C>>) -> usize {
    // By reference, since moving the iterator would copy its whole window of packets.
    C::decrypt_batch(packets).by_ref().take_while(Result::is_ok).count()
}
