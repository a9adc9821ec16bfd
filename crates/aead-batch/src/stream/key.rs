//! The core of both formats: sealing and opening segments, each under its own nonce.

use super::error::Error;
use super::framing::{End, Framing, Span};
use crate::batch::AeadBatch;
use crate::packet::{Direction, Packet, Status};
use crate::schedule::alone;
use aead::array::typenum::Unsigned;
use aead::{Nonce, Tag};
use aes_round::__internal::{Depth, clearing_stack, wipe};

/// The longest segment. A stream's buffer holds up to four.
const MAX_SEGMENT_LEN: usize = 16 << 20;

/// The key of a `Writer` or `Reader`. It stays in place until it is wiped, so a move copies no secret.
#[cfg(feature = "std")]
pub(super) type BoxedKey<C> =
    std::boxed::Box<aes_round::__internal::Wiped<StreamKey<C, std::boxed::Box<[u8]>>>>;

/// Everything that is needed to seal and open one stream or file. `A` is the associated data, borrowed or owned.
///
/// Its owner keeps it in a `Wiped`.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct StreamKey<C: AeadBatch, A> {
    cipher: C,
    /// Each segment's number is XORed into the end of this. In a file it is a secret too.
    base_nonce: Nonce<C>,
    ad: A,
    pub(super) framing: Framing<C>,
    /// Whether each call clears the stack. The segments of a bare stream may be so short that this would
    /// dominate their time.
    clears_stack: bool,
}

impl<C: AeadBatch, A: AsRef<[u8]>> StreamKey<C, A> {
    /// The key of a STREAM with segments of `len` bytes.
    pub fn of_stream(cipher: C, prefix: &[u8], ad: A, len: usize) -> Result<Self, Error> {
        if !(1..=MAX_SEGMENT_LEN).contains(&len) {
            return Err(Error::BadSegmentLen);
        } else if ad.as_ref().len() as u64 > C::AD_MAX {
            return Err(Error::TooLong);
        }
        let mut base_nonce = Nonce::<C>::default();
        base_nonce[..prefix.len()].copy_from_slice(prefix);
        let framing = Framing::new(len, End::Flagged);
        Ok(Self { cipher, base_nonce, ad, framing, clears_stack: false })
    }

    /// The key of a file, which has no associated data.
    pub fn of_file(cipher: C, base_nonce: Nonce<C>, framing: Framing<C>) -> Self
    where
        A: Default,
    {
        Self { cipher, base_nonce, ad: A::default(), framing, clears_stack: true }
    }

    /// Seals a `span` into the start of `output`, and returns how much of that it wrote.
    pub fn seal(&self, span: Span, plaintext: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        let output = start_of(output, self.framing.sealed_len(span, plaintext.len() as u64)?)?;
        self.fill(span, Some(plaintext), output);
        Ok(output.len())
    }

    /// Opens a `span` into the start of `output`. After an error, none of its plaintext is there.
    pub fn open(&self, span: Span, sealed: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        let output = start_of(output, self.framing.plaintext_len(span, sealed.len() as u64)?)?;
        if self.open_until_damage(span, sealed, output) < self.count(sealed) {
            output.fill(0);
            return Err(Error::Damaged);
        }
        Ok(output.len())
    }

    /// Fills `sealed`, which must have the [`sealed_len`](Framing::sealed_len). With no `plaintext`,
    /// each segment is sealed in place.
    pub(super) fn fill(&self, span: Span, mut plaintext: Option<&[u8]>, sealed: &mut [u8]) {
        let (count, ad) = (self.count(sealed), self.ad.as_ref());
        let nonces = self.nonces(span, count);
        let packets = sealed.chunks_mut(self.framing.stride).zip(nonces).map(|(segment, nonce)| {
            let (body, tag) = split_mut::<C>(segment);
            match plaintext.as_mut().and_then(|rest| rest.split_off(..body.len())) {
                Some(input) => Packet::to_encrypt(&self.cipher, &nonce, ad, input, body, tag),
                None => Packet::new(&self.cipher, &nonce, ad, body, tag),
            }
        });
        self.run::<true>(count, packets);
    }

    /// Decrypts into `output`, which must have the [`plaintext_len`](Framing::plaintext_len).
    ///
    /// Returns how many segments come before the first forgery. The rest of `output` is zeroed.
    pub(super) fn open_until_damage(&self, span: Span, sealed: &[u8], output: &mut [u8]) -> usize {
        let (count, mut rest) = (self.count(sealed), &mut *output);
        let segments = sealed.chunks(self.framing.stride).zip(self.nonces(span, count));
        let packets = segments.map(|(segment, nonce)| {
            let (body, tag) = segment.split_at(segment.len() - C::TagSize::USIZE);
            let tag = tag.try_into().expect("the length is that of a tag");
            let output = rest.split_off_mut(..body.len()).unwrap_or_default();
            Packet::to_decrypt(&self.cipher, &nonce, self.ad.as_ref(), body, output, tag)
        });
        let authentic = self.run::<false>(count, packets);
        wipe(output.get_mut(authentic * self.framing.len..).unwrap_or_default());
        authentic
    }

    /// Opens a `span` in place, and returns how many segments come before the first forgery. The forgery keeps
    /// its ciphertext. The length of `sealed` must be valid for the span.
    pub fn open_in_place(&self, span: Span, sealed: &mut [u8]) -> usize {
        let count = self.count(sealed);
        let segments = sealed.chunks_mut(self.framing.stride).zip(self.nonces(span, count));
        let packets = segments.map(|(segment, nonce)| {
            let (body, tag) = split_mut::<C>(segment);
            Packet::new(&self.cipher, &nonce, self.ad.as_ref(), body, tag)
        });
        self.run::<false>(count, packets)
    }

    /// Seals or opens `count` packets, and returns how many come before the first forgery.
    fn run<'a, const SEALS: bool>(
        &self,
        count: usize,
        mut packets: impl Iterator<Item = Packet<'a, C>>,
    ) -> usize
    where
        C: 'a,
    {
        let depth = |depth| if self.clears_stack { depth } else { Depth::None };
        match count {
            0 => 0,
            // A single call needs no window of packets on the stack, so a short file has less stack to clear.
            1 => clearing_stack(depth(Depth::Single), || {
                let packet = &mut packets.next().expect("there is one");
                alone(if SEALS { Direction::Encrypt } else { Direction::Decrypt }, packet);
                matches!(packet.status, Status::Done).into()
            }),
            _ => clearing_stack(depth(Depth::Batch), || {
                if const { SEALS } {
                    C::encrypt_batch(packets).expect("the lengths and the limit have been checked");
                    count
                } else {
                    // By reference, since moving the iterator would copy its window of packets.
                    C::decrypt_batch(packets).by_ref().take_while(Result::is_ok).count()
                }
            }),
        }
    }

    fn count(&self, sealed: &[u8]) -> usize {
        sealed.len().div_ceil(self.framing.stride)
    }

    fn nonces(&self, span: Span, count: usize) -> impl Iterator<Item = Nonce<C>> {
        let count = count as u64;
        assert!(span.has_room_for(count), "a nonce would repeat");
        (0..count).map(move |i| {
            let counter = match self.framing.end {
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

fn start_of(output: &mut [u8], len: u64) -> Result<&mut [u8], Error> {
    usize::try_from(len).ok().and_then(|len| output.get_mut(..len)).ok_or(Error::ShortOutput)
}

fn split_mut<C: AeadBatch>(segment: &mut [u8]) -> (&mut [u8], &mut Tag<C>) {
    let (body, tag) = segment.split_at_mut(segment.len() - C::TagSize::USIZE);
    (body, tag.try_into().expect("the length is that of a tag"))
}
