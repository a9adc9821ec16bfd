//! `Reader`, which decrypts what is read from it.

mod seek;

pub use seek::{Seeking, resume_seek};

use super::NoncePrefix;
use super::buffer::{Buffer, read_once, segments_at_once};
use super::error::Error;
use super::framing::{Framing, MAX_NUMBER, Span};
use super::key::{BoxedKey, StreamKey};
use crate::batch::AeadBatch;
use aead::array::typenum::Unsigned;
use aes_round::__internal::Wiped;
use core::ops::Range;
use std::io::{self, BufRead, Read};

/// Decrypts a stream or a sealed file, in constant memory. It can seek if its source can.
///
/// It releases no byte, and no end of file, that is not authenticated. A stream that is changed,
/// reordered, extended or cut gives `InvalidData`, after the authentic bytes before the damage. So
/// **act on the data only when the end has been read**, unless a prefix of it is safe to use.
///
/// It is fastest with large reads, which are decrypted straight into the caller's buffer. After
/// damage, the part of that buffer past the bytes returned may have been zeroed.
///
/// After an error or a panic of the source, a later call goes on where that one stopped. If it was
/// in a seek, reading may fail until another seek has succeeded.
pub struct Reader<C: AeadBatch, R> {
    key: BoxedKey<C>,
    source: R,
    buffer: Buffer,
    /// The fewest segments that are worth a batch, and the most that the buffer may hold.
    batch: usize,
    capacity: usize,
    /// The number of the first segment in the buffer.
    first: u64,
    /// The bytes in the buffer. The first `opened` are authentic segments, with their tags.
    filled: usize,
    opened: usize,
    next: Next,
    /// The place in the plaintext of the next byte to give.
    position: u64,
    /// The number of the segment from which reading has gone on in order.
    in_order_since: u64,
    /// The length of the plaintext, once the end has been authenticated.
    total: Option<u64>,
    /// Where the stream starts in the source, once a seek has asked.
    origin: Option<u64>,
}

/// What follows the opened segments.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Segments,
    /// The last segment is among them, but the source has not been seen to end yet.
    ExpectedEnd,
    End,
    Damage,
    /// A seek has failed, so the place of the source is unknown.
    Unknown,
}

/// A reader of the plaintext from `position` on. `source` stands at the start of that segment.
///
/// A large read takes up to `burst` bytes of plaintext from the source at once, or one batch if that is more.
pub fn reader<C: AeadBatch, R>(
    key: BoxedKey<C>,
    position: u64,
    burst: usize,
    source: R,
) -> Reader<C, R> {
    let len = key.framing.len;
    let (batch, first) = (segments_at_once(len), position / len as u64);
    Reader {
        key,
        source,
        buffer: Buffer::default(),
        batch,
        capacity: batch.max(burst / len),
        first,
        filled: 0,
        opened: 0,
        next: Next::Segments,
        position,
        in_order_since: first,
        total: None,
        origin: None,
    }
}

impl<C: AeadBatch, R> Reader<C, R> {
    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// The source. Reading or seeking it makes the stream look damaged.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Gives the source back. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<C: AeadBatch, R: Read> Reader<C, R> {
    /// Opens the stream that starts where `source` stands and goes on to its end. The arguments
    /// must be those of the writer. The last segment may be whole, as `aead-stream` allows.
    ///
    /// # Errors
    /// `InvalidInput`, unless `segment_len` is from 1 to 16 MiB.
    pub fn new(
        cipher: C,
        nonce_prefix: &NoncePrefix<C>,
        associated_data: &[u8],
        segment_len: usize,
        source: R,
    ) -> io::Result<Self> {
        let key = StreamKey::of_stream(cipher, nonce_prefix, associated_data.into(), segment_len)?;
        Ok(reader(Wiped::new(key).into(), 0, 0, source))
    }

    /// The opened plaintext from `position` to the end of its segment, as a part of the buffer.
    fn opened_at(&self, position: u64) -> Option<Range<usize>> {
        let Framing { len, stride, .. } = self.key.framing;
        let index = (position / len as u64).checked_sub(self.first)?;
        let start = usize::try_from(index).ok()?.checked_mul(stride)?;
        let end = start.checked_add(stride)?.min(self.opened).checked_sub(C::TagSize::USIZE)?;
        Some(start + (position % len as u64) as usize..end).filter(|bytes| !bytes.is_empty())
    }

    fn is_past_end(&self, position: u64) -> bool {
        self.total.is_some_and(|total| position >= total)
    }

    /// The number of the first segment that has not been opened.
    fn next_number(&self) -> u64 {
        self.first + (self.opened / self.key.framing.stride) as u64
    }

    /// How many bytes of the stream come before the place of the source.
    fn source_offset(&self) -> u64 {
        self.first * self.key.framing.stride as u64 + self.filled as u64
    }

    /// Reads once, despite interruptions. The buffer then has at most `limit` bytes.
    fn read_source(&mut self, limit: usize) -> io::Result<usize> {
        // A short stream should not pay for a long segment, so room follows the data seen so far.
        let room: u64 = 1 << (8 * self.source_offset()).max(512).ilog2();
        let end = room.min(limit as u64) as usize;
        // Small reads should not pay for the buffer of large ones.
        let [small, large] = [self.batch, self.capacity].map(|n| n * self.key.framing.stride);
        let most = if limit <= small { small } else { large.max(limit) };
        self.buffer.reserve(end, most, self.filled);
        read_once(&mut self.source, &mut self.buffer[self.filled..end])
            .inspect(|count| self.filled += count)
    }

    /// Drops whole segments from the start of the buffer, up to `end`.
    fn discard(&mut self, end: usize) {
        self.buffer.copy_within(end..self.filled, 0);
        self.first += (end / self.key.framing.stride) as u64;
        (self.filled, self.opened) = (self.filled - end, 0);
    }

    /// Replaces the opened segments with sealed ones, and says how many are whole.
    ///
    /// It asks for those that are `wanted`, or for as many as have been read in order, up to a batch.
    /// It waits for the source only until it has one.
    fn refill(&mut self, wanted: usize) -> io::Result<usize> {
        self.discard(self.opened);
        let ahead = (self.first - self.in_order_since).min(self.batch as u64) as usize;
        let count = ahead.max(wanted).min(self.capacity);
        let stride = self.key.framing.stride;
        while self.filled < stride && self.read_source(count * stride)? > 0 {}
        Ok(((self.filled / stride) as u64).min(MAX_NUMBER - self.first) as usize)
    }

    /// Opens so many `whole` segments in the buffer, and the last one if they lead to it.
    fn open_in_place(&mut self, whole: usize) {
        let (stride, span) = (self.key.framing.stride, Span { first: self.first, ends: false });
        self.opened = stride * self.key.open_in_place(span, &mut self.buffer[..whole * stride]);
        if whole > 0 && self.opened == whole * stride {
            return;
        }
        // What is left may be the last segment. A failed decryption has left the ciphertext in place.
        let (span, end) = (Span { first: self.next_number(), ends: true }, self.opened + stride);
        let last = &mut self.buffer[self.opened..end.min(self.filled)];
        self.next = Next::Damage;
        let may_be_last = self.key.framing.plaintext_len(span, last.len() as u64).is_ok();
        if may_be_last && self.key.open_in_place(span, last) == 1 {
            (self.opened, self.next) = (self.opened + last.len(), Next::ExpectedEnd);
        }
    }

    /// Opens the next segments into `output` if it takes all that the source gives, and otherwise in
    /// the buffer. Returns how much of `output` it has filled.
    fn open_into(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let Framing { len, stride, .. } = self.key.framing;
        let whole = self.refill(output.len() / len)?;
        let (span, sealed) =
            (Span { first: self.first, ends: false }, &self.buffer[..whole * stride]);
        let output = output.get_mut(..whole * len).filter(|_| whole > 0);
        match output.map_or(0, |output| self.key.open_until_damage(span, sealed, output)) {
            0 => self.open_in_place(whole),
            authentic => {
                self.discard(authentic * stride);
                return Ok(authentic * len);
            }
        }
        Ok(0)
    }

    /// Goes past the opened segments: to more of them, or to the end.
    fn advance(&mut self) -> io::Result<()> {
        match self.next {
            Next::Segments => {
                let whole = self.refill(1)?;
                self.open_in_place(whole);
            }
            Next::ExpectedEnd => {
                let ends = self.filled == self.opened && self.read_source(self.filled + 1)? == 0;
                self.next = Next::Damage;
                if ends {
                    let sealed_len = self.source_offset();
                    self.total = Some(self.key.framing.plaintext_len(Span::ALL, sealed_len)?);
                    self.next = Next::End;
                }
            }
            Next::Damage => return Err(Error::Damaged.into()),
            // Only a seek from the end that was cut short leaves the position behind the end.
            Next::End | Next::Unknown => {
                return Err(io::Error::other("a seek has failed: seek again"));
            }
        }
        Ok(())
    }
}

impl<C: AeadBatch, R: Read> BufRead for Reader<C, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.is_past_end(self.position) {
            if let Some(bytes) = self.opened_at(self.position) {
                return Ok(&self.buffer[bytes]);
            }
            self.advance()?;
        }
        Ok(&[])
    }

    fn consume(&mut self, count: usize) {
        self.position +=
            self.opened_at(self.position).map_or(0, |bytes| bytes.len().min(count)) as u64;
    }
}

impl<C: AeadBatch, R: Read> Read for Reader<C, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (len, mut count) = (self.key.framing.len, 0);
        if buffer.len() >= len
            && self.next == Next::Segments
            && self.position == self.next_number() * len as u64
        {
            count = self.open_into(buffer)?;
        }
        if count == 0 && !buffer.is_empty() {
            count = self.fill_buf()?.read(buffer)?;
        }
        self.position += count as u64;
        Ok(count)
    }
}

aes_round::opaque_debug!([C: AeadBatch, R] Reader<C, R>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, R> zeroize::ZeroizeOnDrop for Reader<C, R> {}
