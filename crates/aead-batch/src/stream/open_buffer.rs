//! The buffer that every way of opening goes through.

use super::buffer::{Buffer, Pipe};
use super::error::Error;
use super::framing::{Framing, MAX_NUMBER, Span};
use super::key::BoxedKey;
use crate::batch::AeadBatch;
use std::io;

/// Takes a sealed stream, and gives its authentic plaintext.
#[allow(missing_debug_implementations, reason = "it is not for users")]
pub struct OpenBuffer<C: AeadBatch> {
    pub(super) key: BoxedKey<C>,
    buffer: Buffer,
    /// The number of the first segment in the buffer.
    first: u64,
    /// The number of bytes in the buffer. The first `opened` of them were authentic segments, whose `plain`
    /// bytes of plaintext now lie at the start.
    filled: usize,
    opened: usize,
    plain: usize,
    pub(super) next: Next,
    /// The offset in the plaintext of the next byte to return.
    pub(super) position: u64,
    /// The number of the segment at which sequential reading began.
    in_order_since: u64,
    /// The length of the plaintext, once the end has been authenticated.
    total: Option<u64>,
}

/// What follows the opened segments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Segments,
    /// The last segment is among them, but the source has not been seen to end yet.
    ExpectedEnd,
    Damage,
    /// The stream has ended, or a failed seek has left the source at an unknown position.
    Nothing,
}

impl<C: AeadBatch> OpenBuffer<C> {
    /// A buffer for the plaintext from `position` on. Its input starts with that segment.
    pub fn new(key: BoxedKey<C>, position: u64) -> Self {
        let (buffer, first) = (Buffer::new(&key.framing), position / key.framing.len as u64);
        let (next, in_order_since, total) = (Next::Segments, first, None);
        let (filled, opened, plain) = (0, 0, 0);
        Self { key, buffer, first, filled, opened, plain, next, position, in_order_since, total }
    }

    /// Empties the buffer, since its source is about to move to the segment `number`.
    pub(super) fn jump(&mut self, number: u64) {
        (self.first, self.in_order_since, self.next) = (number, number, Next::Nothing);
        (self.filled, self.opened, self.plain) = (0, 0, 0);
    }

    /// How many bytes of the stream come before the next input.
    pub(super) fn input_offset(&self) -> u64 {
        self.first * self.key.framing.stride as u64 + self.filled as u64
    }

    /// Whether reading can continue at `position` without seeking the source.
    pub(super) fn reaches(&self, position: u64) -> bool {
        let number = position / self.key.framing.len as u64;
        let is_ahead = match self.next {
            Next::Segments if position != self.position => number == self.next_number(),
            Next::Segments | Next::ExpectedEnd => number >= self.first,
            Next::Damage | Next::Nothing => false,
        };
        is_ahead || self.can_answer(position)
    }

    /// Whether it has the byte at `position`, or knows that there is none.
    pub(super) fn can_answer(&self, position: u64) -> bool {
        !self.plaintext_at(position).is_empty() || self.total.is_some_and(|end| position >= end)
    }

    /// Fails if no input can help.
    pub(super) fn check(&self) -> io::Result<()> {
        match self.next {
            Next::Segments | Next::ExpectedEnd => Ok(()),
            Next::Damage => Err(Error::Damaged.into()),
            Next::Nothing => Err(io::Error::other("a seek has failed: seek again")),
        }
    }

    /// Room for `wanted` bytes of plaintext. Sequential reading also reads ahead by as much as it has read so
    /// far, up to a batch.
    pub(super) fn room_for(&mut self, wanted: usize) -> &mut [u8] {
        self.discard_opened();
        let Framing { len, stride, .. } = self.key.framing;
        let Buffer { batch, burst, .. } = self.buffer;
        // Small reads do not pay for the memory of large ones.
        let reach = self.buffer.reach.min(if wanted > batch { usize::MAX } else { batch });
        self.buffer.reserve::<C>(reach, self.filled);
        let ahead = ((self.first - self.in_order_since) * len as u64).min(batch as u64) as usize;
        // This limit makes the output end at a burst boundary.
        let rest = batch.max(burst) - (self.first as usize).wrapping_mul(len) % burst;
        let count = wanted.max(ahead).min(reach).min(rest) / len;
        self.buffer.offer(self.filled..if reach < len { reach } else { count.max(1) * stride })
    }

    /// Like [`Pipe::add`], but it decrypts directly into `output` if all the whole segments fit there. Returns
    /// the number of bytes written to `output`, which count as consumed.
    pub(super) fn add_into(&mut self, count: usize, output: &mut [u8]) -> usize {
        let Framing { len, stride, .. } = self.key.framing;
        self.buffer.count_read(count);
        self.filled += count;
        if self.next == Next::ExpectedEnd {
            self.check_end(count == 0);
            return 0;
        }
        let whole = ((self.filled / stride) as u64).min(MAX_NUMBER - self.first) as usize;
        let mut direct = 0;
        if (1..=output.len() / len).contains(&whole) && self.position == self.first * len as u64 {
            let (span, sealed) = (self.span(false), &self.buffer[..whole * stride]);
            direct = self.key.open_until_damage(span, sealed, &mut output[..whole * len]);
            (self.opened, self.position) = (direct * stride, self.position + (direct * len) as u64);
            self.discard_opened();
        }
        self.open_in_place(whole - direct, count == 0);
        direct * len
    }

    /// Opens `whole` full segments, and then the last segment if it follows them.
    fn open_in_place(&mut self, whole: usize, has_source_ended: bool) {
        let (stride, span) = (self.key.framing.stride, self.span(false));
        self.opened = stride * self.key.open_in_place(span, &mut self.buffer[..whole * stride]);
        if has_source_ended || self.filled - self.opened >= stride {
            // What is left can only be the last segment. A failed decryption has left its ciphertext in place.
            let span = self.span(true);
            let last = &mut self.buffer[self.opened..self.filled.min(self.opened + stride)];
            self.next = Next::Damage;
            let may_be_last = self.key.framing.plaintext_len(span, last.len() as u64).is_ok();
            if may_be_last && self.key.open_in_place(span, last) == 1 {
                (self.opened, self.next) = (self.opened + last.len(), Next::ExpectedEnd);
            }
        }
        self.plain = self.key.framing.drop_tags(&mut self.buffer[..self.opened]);
        if self.next == Next::ExpectedEnd && (has_source_ended || self.filled > self.opened) {
            self.check_end(has_source_ended);
        }
    }

    /// Called after the last segment has been opened. The stream is complete only if no bytes follow that
    /// segment.
    fn check_end(&mut self, is_whole: bool) {
        self.next = if is_whole { Next::Nothing } else { Next::Damage };
        self.total = is_whole.then(|| self.first * self.key.framing.len as u64 + self.plain as u64);
    }

    fn discard_opened(&mut self) {
        if self.opened > 0 {
            self.buffer.copy_within(self.opened..self.filled, 0);
            (self.first, self.filled) = (self.next_number(), self.filled - self.opened);
            (self.opened, self.plain) = (0, 0);
        }
    }

    /// The number of the first segment that has not been opened.
    fn next_number(&self) -> u64 {
        self.first + (self.opened / self.key.framing.stride) as u64
    }

    fn span(&self, ends: bool) -> Span {
        Span { first: self.next_number(), ends }
    }

    fn plaintext_at(&self, position: u64) -> &[u8] {
        let start = position.wrapping_sub(self.first * self.key.framing.len as u64);
        &self.buffer[start.min(self.plain as u64) as usize..self.plain]
    }
}

impl<C: AeadBatch> Pipe for OpenBuffer<C> {
    fn room(&mut self) -> io::Result<&mut [u8]> {
        self.check().map(|()| self.room_for(usize::MAX))
    }

    fn add(&mut self, count: usize) -> io::Result<()> {
        self.add_into(count, &mut []);
        Ok(())
    }

    fn output(&self) -> &[u8] {
        self.plaintext_at(self.position)
    }

    fn consume(&mut self, count: usize) {
        self.position += count.min(self.output().len()) as u64;
    }

    fn total(&self) -> Option<u64> {
        self.total
    }
}
