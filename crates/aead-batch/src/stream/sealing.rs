//! The buffer between plaintext and sealed bytes. It does no I/O, so it serves both a writer, which pushes,
//! and a reader of ciphertext, which pulls.

use super::buffer::{Buffer, CACHE_LINE, segments_at_once};
use super::error::Error;
use super::framing::{MAX_NUMBER, Span};
use super::key::BoxedKey;
use crate::batch::AeadBatch;
use aead::array::typenum::Unsigned;
use core::ops::Range;

/// Takes plaintext, and gives the sealed stream.
///
/// Its output is best taken in *bursts*, which end at multiples of some length. A file system then gets
/// whole pages of its cache, which takes much less time than parts of them.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct Sealing<C: AeadBatch> {
    key: BoxedKey<C>,
    buffer: Buffer,
    /// The sealed bytes in the buffer that have not been consumed, and the count of those that have.
    sealed: Range<usize>,
    consumed: u64,
    /// The bytes of plaintext that follow them, laid out with room for the tags.
    waiting: usize,
    /// The number of the first segment that is not sealed.
    next: u64,
    /// The fewest segments that are worth a batch.
    batch: usize,
    burst: usize,
    has_ended: bool,
}

impl<C: AeadBatch> Sealing<C> {
    /// A buffer whose output starts with `header`, of up to 64 bytes. `burst` is a power of two.
    pub fn new(key: BoxedKey<C>, header: &[u8], burst: usize) -> Self {
        // The segments start at a cache line.
        let end = header.len().next_multiple_of(CACHE_LINE);
        let mut sealing = Self {
            batch: segments_at_once(key.framing.len),
            key,
            buffer: Buffer::default(),
            sealed: 0..0,
            consumed: 0,
            waiting: 0,
            next: 0,
            burst,
            has_ended: false,
        };
        // Room for a short message too, which then takes one allocation.
        sealing.reserve(8 * end);
        sealing.sealed = end - header.len()..end;
        sealing.buffer[sealing.sealed.clone()].copy_from_slice(header);
        sealing
    }

    /// All the sealed bytes that wait.
    pub fn sealed(&self) -> &[u8] {
        &self.buffer[self.sealed.clone()]
    }

    /// The sealed bytes that complete a burst, perhaps none.
    pub fn burst(&self) -> &[u8] {
        let sealed = self.sealed();
        &sealed[..sealed.len().saturating_sub(self.bytes_into_burst())]
    }

    /// Drops sealed bytes that have been sent.
    pub fn consume(&mut self, count: usize) {
        let count = count.min(self.sealed.len());
        self.sealed.start += count;
        self.consumed += count as u64;
    }

    /// Whether the last segment has been sealed.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Fails if so many more bytes would pass the last segment.
    pub fn check_limit(&self, len: usize) -> Result<(), Error> {
        let left = (MAX_NUMBER + 1 - self.next) * self.key.framing.len as u64 - self.waiting as u64;
        if (len as u64) < left { Ok(()) } else { Err(Error::TooLong) }
    }

    /// Takes some of `bytes`, and says how many. No [`burst`](Self::burst) may be waiting.
    pub fn push(&mut self, bytes: &[u8]) -> Result<usize, Error> {
        assert!(!self.has_ended, "a nonce would repeat");
        self.check_limit(bytes.len())?;
        self.compact();
        let (len, stride) = (self.key.framing.len, self.key.framing.stride);
        let batch = self.batch * len;
        let batches = (self.burst - self.bytes_into_burst()).div_ceil(self.batch * stride);
        let mut room = batches * batch - self.waiting;
        if bytes.len() >= batch {
            // Large writes get in line with the batches, and are then sealed with no copy.
            if self.waiting == 0 {
                let count = room.min(bytes.len() / batch * batch);
                self.seal(false, Some(&bytes[..count]), self.place_of(count));
                return Ok(count);
            }
            room = room.min(batch - self.waiting % batch);
        }
        let mut rest = &bytes[..bytes.len().min(room)];
        let count = rest.len();
        self.reserve(self.sealed.end + self.place_of(self.waiting + count));
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(rest.len().min(len - self.waiting % len));
            let at = self.sealed.end + self.place_of(self.waiting);
            self.buffer[at..][..piece.len()].copy_from_slice(piece);
            self.waiting += piece.len();
        }
        if count == room {
            self.seal_full_segments();
        }
        Ok(count)
    }

    /// Leaves less than a segment of plaintext waiting.
    pub fn seal_full_segments(&mut self) {
        let len = self.key.framing.len;
        if self.waiting >= len {
            self.seal(false, None, self.waiting / len * self.key.framing.stride);
            self.waiting %= len;
        }
    }

    /// Seals the rest, unless that has been done. No [`burst`](Self::burst) may be waiting.
    pub fn end(&mut self) {
        if !self.has_ended {
            self.compact();
            self.seal(true, None, self.place_of(self.waiting) + C::TagSize::USIZE);
            (self.waiting, self.has_ended) = (0, true);
        }
    }

    /// Moves on to the segment `number`, as far as the waiting bytes allow. It never moves back.
    pub(super) fn skip_to(&mut self, number: u64) {
        let highest = MAX_NUMBER - (self.waiting / self.key.framing.len) as u64;
        self.next = self.next.max(number.min(highest));
    }

    /// How far the sealed bytes reach past the end of the last complete burst.
    fn bytes_into_burst(&self) -> usize {
        (self.consumed as usize).wrapping_add(self.sealed.len()) & (self.burst - 1)
    }

    /// How far behind the sealed bytes a byte of plaintext goes.
    fn place_of(&self, index: usize) -> usize {
        index + index / self.key.framing.len * C::TagSize::USIZE
    }

    /// Adds `len` sealed bytes, from `plaintext` or else from those that wait.
    fn seal(&mut self, ends: bool, plaintext: Option<&[u8]>, len: usize) {
        self.reserve(self.sealed.end + len);
        let span = Span { first: self.next, ends };
        self.key.fill(span, plaintext, &mut self.buffer[self.sealed.end..][..len]);
        self.sealed.end += len;
        self.next += (len / self.key.framing.stride) as u64;
    }

    fn reserve(&mut self, len: usize) {
        let most = CACHE_LINE + self.burst + self.batch * self.key.framing.stride;
        self.buffer.reserve(len, most, self.sealed.end + self.place_of(self.waiting));
    }

    /// Moves what is left to the front, so that the next segment starts at a cache line.
    fn compact(&mut self) {
        if self.sealed.start >= CACHE_LINE {
            let end = self.sealed.len().next_multiple_of(CACHE_LINE);
            let (start, last) =
                (end - self.sealed.len(), self.sealed.end + self.place_of(self.waiting));
            self.buffer.copy_within(self.sealed.start..last, start);
            self.sealed = start..end;
        }
    }
}
