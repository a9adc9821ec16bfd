//! The core of both formats: how a message is cut into segments, and how each gets its nonce.

use super::error::Error;
use crate::batch::AeadBatch;
use crate::packet::Packet;
use aead::array::typenum::Unsigned;
use aead::{Nonce, Tag};
use aes_round::__internal::Wiped;
use core::marker::PhantomData;
use core::ops::Deref;

/// The longest segment. A stream's buffer holds up to four.
const MAX_SEGMENT_LEN: usize = 16 << 20;

/// The highest number that a segment can have. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

/// Consecutive segments.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The number of the first.
    pub first: u64,
    /// Whether the final one is the last of the message.
    pub ends: bool,
}

impl Span {
    /// All the segments of a message.
    pub const WHOLE: Self = Self { first: 0, ends: true };

    /// Whether `count` segments have numbers that a message may use.
    fn has_room_for(self, count: u64) -> bool {
        count <= MAX_NUMBER + u64::from(self.ends) - self.first
    }
}

/// What tells the last segment from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// A byte of its nonce, as in STREAM. It may be as long as the others.
    Flagged,
    /// Its length alone, as in a sealed file. It is always shorter than the others.
    Short,
}

/// The lengths of a message's segments.
#[derive(Clone, Debug)]
pub struct Layout<C> {
    /// The plaintext in a whole segment, and that with its tag.
    pub(super) len: usize,
    pub(super) stride: usize,
    end: End,
    cipher: PhantomData<C>,
}

impl<C: AeadBatch> Layout<C> {
    /// Segments with `len` bytes of plaintext.
    pub const fn new(len: usize, end: End) -> Self {
        Self { len, stride: len + C::TagSize::USIZE, end, cipher: PhantomData }
    }

    /// The sealed bytes of a `span` with so much plaintext.
    pub fn sealed_len(&self, span: Span, plaintext_len: u64) -> Result<u64, Error> {
        let count = (plaintext_len / self.len as u64).saturating_add(span.ends.into());
        if !span.ends && !plaintext_len.is_multiple_of(self.len as u64) {
            Err(Error::PartialSegment)
        } else if span.has_room_for(count) {
            Ok(plaintext_len + count * C::TagSize::U64)
        } else {
            Err(Error::TooLong)
        }
    }

    /// The plaintext in a `span` of so many sealed bytes.
    pub fn plaintext_len(&self, span: Span, sealed_len: u64) -> Result<u64, Error> {
        let (count, rest) =
            (sealed_len.div_ceil(self.stride as u64), sealed_len % self.stride as u64);
        let may_end =
            rest >= C::TagSize::U64 || (rest == 0 && count > 0 && self.end == End::Flagged);
        match (span.ends, span.has_room_for(count)) {
            (true, has_room) if !may_end || !has_room => Err(Error::Damaged),
            (false, _) if rest > 0 => Err(Error::PartialSegment),
            (false, false) => Err(Error::TooLong),
            _ => Ok(sealed_len - count * C::TagSize::U64),
        }
    }
}

/// All that seals and opens one message. The associated data is `A`, which is borrowed or owned.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct Format<C: AeadBatch, A>(Wiped<Fields<C, A>>);

#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct Fields<C: AeadBatch, A> {
    cipher: C,
    /// Each segment's number is XORed into the end of this. In a file it is a secret too.
    base_nonce: Nonce<C>,
    ad: A,
    pub(super) layout: Layout<C>,
}

impl<C: AeadBatch, A: AsRef<[u8]>> Format<C, A> {
    /// A STREAM with segments of `len` bytes.
    pub(super) fn stream(cipher: C, prefix: &[u8], ad: A, len: usize) -> Result<Self, Error> {
        if !(1..=MAX_SEGMENT_LEN).contains(&len) {
            return Err(Error::BadSegmentLen);
        } else if ad.as_ref().len() as u64 > C::AD_MAX {
            return Err(Error::TooLong);
        }
        let mut base_nonce = Nonce::<C>::default();
        base_nonce[..prefix.len()].copy_from_slice(prefix);
        let layout = Layout::new(len, End::Flagged);
        Ok(Self(Wiped::new(Fields { cipher, base_nonce, ad, layout })))
    }

    /// A message with no associated data.
    pub fn new(cipher: C, base_nonce: Nonce<C>, layout: Layout<C>) -> Self
    where
        A: Default,
    {
        Self(Wiped::new(Fields { cipher, base_nonce, ad: A::default(), layout }))
    }

    /// Seals a `span` into the start of `output`, and returns how much of that it wrote.
    pub fn seal(&self, span: Span, plaintext: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        let output = start_of(output, self.layout.sealed_len(span, plaintext.len() as u64)?)?;
        self.fill(span, Some(plaintext), output);
        Ok(output.len())
    }

    /// Opens a `span` into the start of `output`. After an error, none of its plaintext is there.
    pub fn open(&self, span: Span, sealed: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        let output = start_of(output, self.layout.plaintext_len(span, sealed.len() as u64)?)?;
        if self.open_until_damage(span, sealed, output) < sealed.len().div_ceil(self.layout.stride)
        {
            output.fill(0);
            return Err(Error::Damaged);
        }
        Ok(output.len())
    }

    /// Fills `sealed`, which must have the [`sealed_len`](Layout::sealed_len). With no `plaintext`,
    /// each segment is sealed in place.
    pub(super) fn fill(&self, span: Span, mut plaintext: Option<&[u8]>, sealed: &mut [u8]) {
        let (nonces, ad) = (self.nonces(span, sealed.len()), self.ad.as_ref());
        let packets = sealed.chunks_mut(self.layout.stride).zip(nonces).map(|(segment, nonce)| {
            let (body, tag) = split_mut::<C>(segment);
            match plaintext.as_mut().and_then(|rest| rest.split_off(..body.len())) {
                Some(input) => Packet::to_encrypt(&self.cipher, &nonce, ad, input, body, tag),
                None => Packet::new(&self.cipher, &nonce, ad, body, tag),
            }
        });
        C::encrypt_batch(packets).expect("the lengths agree, and the limit has been checked");
    }

    /// Decrypts into `output`, which must have the [`plaintext_len`](Layout::plaintext_len).
    ///
    /// Returns how many segments come before the first forgery. The rest of `output` is zeroed.
    pub(super) fn open_until_damage(&self, span: Span, sealed: &[u8], output: &mut [u8]) -> usize {
        let (nonces, mut rest) = (self.nonces(span, sealed.len()), &mut *output);
        let authentic = count_authentic(sealed.chunks(self.layout.stride).zip(nonces).map(
            |(segment, nonce)| {
                let (body, tag) = segment.split_at(segment.len() - C::TagSize::USIZE);
                let tag = tag.try_into().expect("the length is that of a tag");
                let output = rest.split_off_mut(..body.len()).unwrap_or_default();
                Packet::to_decrypt(&self.cipher, &nonce, self.ad.as_ref(), body, output, tag)
            },
        ));
        output.get_mut(authentic * self.layout.len..).unwrap_or_default().fill(0);
        authentic
    }

    /// The same in place. A forgery keeps its ciphertext.
    #[cfg(feature = "std")]
    pub(super) fn open_in_place(&self, span: Span, sealed: &mut [u8]) -> usize {
        let nonces = self.nonces(span, sealed.len());
        count_authentic(sealed.chunks_mut(self.layout.stride).zip(nonces).map(
            |(segment, nonce)| {
                let (body, tag) = split_mut::<C>(segment);
                Packet::new(&self.cipher, &nonce, self.ad.as_ref(), body, tag)
            },
        ))
    }

    fn nonces(&self, span: Span, sealed_len: usize) -> impl Iterator<Item = Nonce<C>> {
        let count = sealed_len.div_ceil(self.layout.stride) as u64;
        assert!(span.has_room_for(count), "a nonce would repeat");
        (0..count).map(move |i| {
            let counter = match self.layout.end {
                End::Flagged => (span.first + i) << 8 | u64::from(span.ends && i + 1 == count),
                End::Short => span.first + i,
            };
            let mut nonce = self.base_nonce.clone();
            let end = nonce.last_chunk_mut().expect("a nonce has at least 12 bytes");
            *end = (u64::from_be_bytes(*end) ^ counter).to_be_bytes();
            nonce
        })
    }
}

impl<C: AeadBatch, A> Deref for Format<C, A> {
    type Target = Fields<C, A>;

    fn deref(&self) -> &Fields<C, A> {
        &self.0
    }
}

fn start_of(output: &mut [u8], len: u64) -> Result<&mut [u8], Error> {
    usize::try_from(len).ok().and_then(|len| output.get_mut(..len)).ok_or(Error::ShortOutput)
}

fn split_mut<C: AeadBatch>(segment: &mut [u8]) -> (&mut [u8], &mut Tag<C>) {
    let (body, tag) = segment.split_at_mut(segment.len() - C::TagSize::USIZE);
    (body, tag.try_into().expect("the length is that of a tag"))
}

fn count_authentic<'a, C: AeadBatch + 'a>(packets: impl Iterator<Item = Packet<'a, C>>) -> usize {
    // By reference, since moving the iterator would copy its whole window of packets.
    C::decrypt_batch(packets).by_ref().take_while(Result::is_ok).count()
}
