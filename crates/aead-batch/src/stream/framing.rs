//! How a stream or a file is cut into segments.

use super::error::Error;
use crate::batch::AeadBatch;
use aead::array::typenum::Unsigned;
use core::marker::PhantomData;

/// The highest number that a segment can have. Only a last segment may have it.
pub(super) const MAX_NUMBER: u64 = u32::MAX as u64;

/// Consecutive segments.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The number of the first segment.
    pub first: u64,
    /// Whether these segments include the last one of the message.
    pub ends: bool,
}

impl Span {
    /// All the segments of a message.
    pub const ALL: Self = Self { first: 0, ends: true };

    /// Whether `count` segments have numbers that a message may use.
    pub(super) fn has_room_for(self, count: u64) -> bool {
        count <= MAX_NUMBER + u64::from(self.ends) - self.first
    }
}

/// How the last segment is distinguished from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// A byte of its nonce, as in STREAM. It may be as long as the others.
    Flagged,
    /// Its length alone, as in a sealed file. It is always shorter than the others.
    Short,
}

/// The lengths of a message's segments, and what marks the last.
#[derive(Clone, Debug)]
pub struct Framing<C> {
    /// The length of a whole segment's plaintext, and that length plus the tag.
    pub(super) len: usize,
    pub(super) stride: usize,
    pub(super) end: End,
    cipher: PhantomData<C>,
}

impl<C: AeadBatch> Framing<C> {
    /// Segments with `len` bytes of plaintext.
    pub const fn new(len: usize, end: End) -> Self {
        Self { len, stride: len + C::TagSize::USIZE, end, cipher: PhantomData }
    }

    /// The sealed length of a `span` with `plaintext_len` bytes.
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

    /// The plaintext length of a `span` with `sealed_len` bytes.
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

    /// Closes the gaps that the tags leave between segments that were opened in place. Returns the plaintext's
    /// length.
    pub fn drop_tags(&self, opened: &mut [u8]) -> usize {
        let count = opened.len().div_ceil(self.stride);
        for i in 1..count {
            let end = opened.len().min((i + 1) * self.stride) - C::TagSize::USIZE;
            opened.copy_within(i * self.stride..end, i * self.len);
        }
        opened.len() - count * C::TagSize::USIZE
    }
}
