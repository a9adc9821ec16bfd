//! What both ends of a stream have: its key and format, and a buffer of a few segments.

use super::buffer::Buffer;
use crate::batch::AeadBatch;
use crate::packet::Packet;
use aead::Nonce;
use aead::array::typenum::Unsigned;
use aes_round::__internal::{Backend, WINDOW};
use core::ops::Range;
use std::boxed::Box;
use std::io;

/// The longest segment. The buffer holds up to four.
const MAX_SEGMENT_LEN: usize = 16 << 20;

/// Shorter segments gain more from a batch than they lose in the copy.
const MIN_UNCOPIED_LEN: usize = 1024;

/// The highest number that a segment can have. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

pub(super) struct Segments<C: AeadBatch> {
    cipher: C,
    /// The prefix, and zeros.
    nonce: Nonce<C>,
    ad: Box<[u8]>,
    /// The plaintext in a whole segment, and that with its tag.
    pub(super) len: usize,
    pub(super) stride: usize,
    /// The number of the segment at the start of the buffer.
    pub(super) first: u64,
    pub(super) buffer: Buffer,
}

impl<C: AeadBatch> Segments<C> {
    pub(super) const TAG_LEN: usize = C::TagSize::USIZE;

    pub(super) fn new(cipher: C, prefix: &[u8], ad: &[u8], len: usize) -> io::Result<Self> {
        if !(1..=MAX_SEGMENT_LEN).contains(&len) {
            let message = "a segment must have from 1 byte to 16 MiB";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut nonce = Nonce::<C>::default();
        nonce[..prefix.len()].copy_from_slice(prefix);
        // Whole groups of lanes, and otherwise about what the CPU's first cache holds. Half as much
        // would double the system calls: on Skylake, writing a file takes a fifth longer or more.
        let (lanes, stride) = (Backend::detect().tuning().lanes, len + Self::TAG_LEN);
        let count = (32 * 1024 / len).clamp(1, WINDOW).next_multiple_of(lanes);
        let buffer = Buffer::new(count * stride);
        Ok(Self { cipher, nonce, ad: ad.into(), len, stride, first: 0, buffer })
    }

    /// The segments in these `bytes` of the buffer, which start at a segment. If the stream `ends`
    /// there, the last of them is marked so. Their numbers must be in range.
    pub(super) fn packets(
        &mut self,
        bytes: Range<usize>,
        ends: bool,
    ) -> impl Iterator<Item = Packet<'_, C>> {
        let Self { cipher, nonce, ad, stride, first, buffer, .. } = self;
        let (cipher, ad, mut nonce) = (&*cipher, &**ad, nonce.clone());
        let first = *first + (bytes.start / *stride) as u64;
        let end = first + bytes.len().div_ceil(*stride) as u64;
        assert!(end <= MAX_NUMBER + u64::from(ends), "a nonce would repeat");
        (first..).zip(buffer[bytes].chunks_mut(*stride)).map(move |(number, segment)| {
            let at = nonce.len() - 5;
            nonce[at..at + 4].copy_from_slice(&(number as u32).to_be_bytes());
            nonce[at + 4] = u8::from(ends && number + 1 == end);
            let mut packet = Packet::from_datagram(cipher, &nonce, segment, 0);
            packet.ad = ad;
            packet
        })
    }

    /// Fills the buffer with sealed segments from the start of `bytes`, with no copy in between.
    /// Returns how many bytes it took: none if there are too few, or if the copy costs little.
    pub(super) fn seal_from(&mut self, bytes: &[u8]) -> usize {
        let (len, end) = (self.len, self.buffer.len());
        let suits =
            len >= MIN_UNCOPIED_LEN && len.is_multiple_of(32) && self.ad.len() as u64 <= C::AD_MAX;
        let Some(plaintext) = bytes.get(..end / self.stride * len).filter(|_| suits) else {
            return 0;
        };
        let packets = self.packets(0..end, false).zip(plaintext.chunks(len));
        C::encrypt_batch(
            packets.map(|(packet, segment)| Packet { input: Some(segment), ..packet }),
        )
        .expect("`suits` has the limit");
        plaintext.len()
    }
}
