//! The buffer that all sealing goes through, whether it reads its plaintext or has it written to it.

use super::buffer::{Buffer, CACHE_LINE, KIB, Pipe};
use super::error::Error;
use super::framing::{Framing, MAX_NUMBER, Span};
use super::key::BoxedKey;
use crate::batch::AeadBatch;
use core::ops::Range;
use std::io;

/// Takes plaintext, and produces the sealed stream. It holds sealed bytes, followed by plaintext that is not
/// sealed yet.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct SealBuffer<C: AeadBatch> {
    key: BoxedKey<C>,
    buffer: Buffer,
    sealed: Range<usize>,
    waiting: usize,
    /// The sealed bytes that have been consumed.
    sent: u64,
    /// The number of the first segment that is not sealed.
    next: u64,
    /// Whether more input is likely to follow immediately. Output may then be held back until its burst is
    /// complete.
    is_flowing: bool,
    has_ended: bool,
}

impl<C: AeadBatch> SealBuffer<C> {
    /// A buffer whose output starts with `header`, of up to 64 bytes.
    pub fn new(key: BoxedKey<C>, header: &[u8]) -> Self {
        let (mut buffer, end) = (Buffer::new(&key.framing), CACHE_LINE);
        let sealed = end - header.len()..end;
        buffer.reserve::<C>(buffer.reach, 0);
        buffer[sealed.clone()].copy_from_slice(header);
        let (is_flowing, has_ended) = (false, false);
        Self { key, buffer, sealed, waiting: 0, sent: 0, next: 0, is_flowing, has_ended }
    }

    /// Moves on to the segment `number`, so that tests can reach the limit. It never moves back.
    pub fn skip_to(&mut self, number: u32) {
        self.next = self.next.max(number.into());
    }

    /// Fails if `len` more bytes would exceed the maximum number of segments.
    pub(super) fn check_limit(&self, len: usize) -> Result<(), Error> {
        let left = (MAX_NUMBER + 1 - self.next) * self.key.framing.len as u64 - self.waiting as u64;
        if (len as u64) < left { Ok(()) } else { Err(Error::TooLong) }
    }

    /// Takes a prefix of `bytes`, which have passed [`check_limit`](Self::check_limit), and returns its length.
    pub(super) fn push(&mut self, bytes: &[u8]) -> usize {
        if self.waiting + bytes.len() >= self.buffer.reach.min(self.buffer.batch) {
            // Writes of less than a page may come from one of many slow peers, so they keep the buffer small.
            let wanted = if bytes.len() < 4 * KIB { 32 * KIB } else { usize::MAX };
            self.buffer.widen(wanted, self.buffer.taken + bytes.len() as u64);
            self.is_flowing = self.buffer.reach >= self.buffer.burst;
        }
        let room = self.make_room();
        let batch = room.min(self.buffer.batch);
        let mut count = bytes.len().min(batch - self.waiting);
        if count == batch && batch >= self.key.framing.len {
            count = room.min(bytes.len() / batch * batch);
            self.seal(count, false, Some(&bytes[..count]));
        } else {
            self.buffer[self.sealed.end + self.waiting..][..count].copy_from_slice(&bytes[..count]);
            self.waiting += count;
            if self.waiting == batch {
                self.seal_waiting(false);
            }
        }
        self.buffer.taken += count as u64;
        count
    }

    /// Seals the whole segments that wait, and the rest too if that `ends` the stream.
    pub(super) fn seal_waiting(&mut self, ends: bool) {
        let Framing { len, stride, .. } = self.key.framing;
        let (whole, bytes) = (self.waiting / len, &mut self.buffer[self.sealed.end..]);
        for i in (1..=whole).rev() {
            bytes.copy_within(i * len..self.waiting.min((i + 1) * len), i * stride);
        }
        let count = if ends { self.waiting } else { whole * len };
        self.seal(count, ends, None);
        (self.waiting, self.has_ended) = (self.waiting - count, self.has_ended || ends);
    }

    /// Seals `count` bytes of `plaintext`. With `None`, it seals the waiting bytes in place, which must already
    /// have gaps for their tags.
    fn seal(&mut self, count: usize, ends: bool, plaintext: Option<&[u8]>) {
        assert!(!self.has_ended || (count == 0 && !ends), "a nonce would repeat");
        let span = Span { first: self.next, ends };
        let len = self.key.framing.sealed_len(span, count as u64).expect("it is within the limit");
        self.key.fill(span, plaintext, &mut self.buffer[self.sealed.end..][..len as usize]);
        self.sealed.end += len as usize;
        self.next += (count / self.key.framing.len) as u64;
    }

    /// Makes room for more plaintext, and returns how much may wait in total. All due output must have been
    /// consumed.
    fn make_room(&mut self) -> usize {
        if self.sealed.start >= CACHE_LINE {
            // What is left moves to the front, so that the next segment starts at a cache line.
            let end = self.sealed.len().next_multiple_of(CACHE_LINE);
            let start = end - self.sealed.len();
            self.buffer.copy_within(self.sealed.start..self.sealed.end + self.waiting, start);
            self.sealed = start..end;
        }
        let Buffer { reach, batch, burst, .. } = self.buffer;
        let kept = self.sealed.end + self.waiting;
        if reach < burst || burst == 1 {
            self.buffer.reserve::<C>(reach, kept);
            return reach;
        }
        // Enough batches to complete the current burst. The last batch may reach past the burst's end.
        self.buffer.reserve::<C>(burst + batch, kept);
        let sealed_batch = batch / self.key.framing.len * self.key.framing.stride;
        (burst - self.bytes_into_burst()).div_ceil(sealed_batch) * batch
    }

    /// How far the sealed bytes reach past the end of the last complete burst.
    fn bytes_into_burst(&self) -> usize {
        (self.sent as usize).wrapping_add(self.sealed.len()) & (self.buffer.burst - 1)
    }
}

impl<C: AeadBatch> Pipe for SealBuffer<C> {
    fn room(&mut self) -> io::Result<&mut [u8]> {
        let room = self.make_room();
        Ok(self.buffer.offer(self.sealed.end + self.waiting..self.sealed.end + room))
    }

    fn add(&mut self, count: usize) -> io::Result<()> {
        self.check_limit(count)?;
        self.buffer.count_read(count);
        (self.waiting, self.is_flowing) = (self.waiting + count, count >= 128 * KIB);
        self.seal_waiting(count == 0);
        Ok(())
    }

    fn output(&self) -> &[u8] {
        &self.buffer[self.sealed.clone()]
    }

    fn due(&self) -> &[u8] {
        let held = match (self.has_ended, self.next, self.is_flowing) {
            // A header is not worth a write of its own.
            (false, 0, _) => usize::MAX,
            (false, _, true) => self.bytes_into_burst(),
            _ => 0,
        };
        &self.output()[..self.sealed.len().saturating_sub(held)]
    }

    fn consume(&mut self, count: usize) {
        let count = count.min(self.sealed.len());
        self.sealed.start += count;
        self.sent += count as u64;
    }

    fn total(&self) -> Option<u64> {
        self.has_ended.then_some(self.buffer.taken)
    }
}
