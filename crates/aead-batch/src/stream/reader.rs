//! The end of a stream that decrypts.

use super::segments::{MAX_NUMBER, Segments};
use crate::batch::AeadBatch;
use aead::array::typenum::{Diff, U5};
use aead::array::{Array, ArraySize};
use core::fmt;
use core::ops::{Range, Sub};
use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};

/// Decrypts a stream, in constant memory. It can seek if its source can.
///
/// It releases no byte, and no end of file, that is not authenticated. A stream that is changed,
/// reordered, extended or cut gives `InvalidData`, after the authentic bytes before the damage. So
/// **act on the data only when the end has been read**, unless a prefix of it is safe to use.
///
/// After an error of the source, a later call goes on where that one stopped.
pub struct Reader<C: AeadBatch, R> {
    segments: Segments<C>,
    source: R,
    /// The bytes in the buffer. The first `opened` are authentic segments, with their tags.
    filled: usize,
    opened: usize,
    after_opened: After,
    /// The place in the plaintext of the next byte to give.
    position: u64,
    /// How much has been read from the source, until a seek finds the stream's `origin` in it.
    consumed: u64,
    origin: Option<u64>,
}

/// What follows the opened segments.
#[derive(Clone, Copy, PartialEq)]
enum After {
    MoreSegments,
    /// The last segment is among them, but the source has not been seen to end yet.
    LastSegment,
    End,
    Damage,
    /// A seek of the source has failed, so its place is unknown.
    FailedSeek,
}

impl<C: AeadBatch, R: Read> Reader<C, R> {
    /// Opens the stream that starts where `source` stands and goes on to its end. The arguments
    /// must be those of the writer. The last segment may be whole, as `aead-stream` allows.
    ///
    /// # Errors
    /// `InvalidInput`, unless `segment_len` is from 1 to 16 MiB.
    pub fn new(
        cipher: C,
        nonce_prefix: &Array<u8, Diff<C::NonceSize, U5>>,
        associated_data: &[u8],
        segment_len: usize,
        source: R,
    ) -> io::Result<Self>
    where
        C::NonceSize: Sub<U5, Output: ArraySize>,
    {
        let segments = Segments::new(cipher, nonce_prefix, associated_data, segment_len)?;
        let after_opened = After::MoreSegments;
        Ok(Self {
            segments,
            source,
            filled: 0,
            opened: 0,
            after_opened,
            position: 0,
            consumed: 0,
            origin: None,
        })
    }

    /// The opened plaintext from `position` to the end of its segment, as a part of the buffer.
    fn at_hand(&self) -> Option<Range<usize>> {
        let Segments { len, stride, first, .. } = self.segments;
        let index = (self.position / len as u64).checked_sub(first)?;
        let start = usize::try_from(index).ok()?.checked_mul(stride)?;
        let end =
            start.checked_add(stride)?.min(self.opened).checked_sub(Segments::<C>::TAG_LEN)?;
        Some(start + (self.position % len as u64) as usize..end).filter(|bytes| !bytes.is_empty())
    }

    /// Replaces the opened segments with the next ones. It waits for the source only until it has one.
    fn open_more(&mut self) -> io::Result<()> {
        let stride = self.segments.stride;
        self.segments.buffer.copy_within(self.opened..self.filled, 0);
        self.segments.first += (self.opened / stride) as u64;
        (self.filled, self.opened) = (self.filled - self.opened, 0);
        while self.filled < stride {
            match read(
                &mut self.source,
                &mut self.consumed,
                &mut self.segments.buffer[self.filled..],
            )? {
                0 => break,
                count => self.filled += count,
            }
        }

        let whole = ((self.filled / stride) as u64).min(MAX_NUMBER - self.segments.first) as usize;
        // By reference, since moving the iterator would copy its whole window of packets.
        let authentic = C::decrypt_batch(self.segments.packets(0..whole * stride, false))
            .by_ref()
            .take_while(Result::is_ok)
            .count();
        self.opened = authentic * stride;
        if whole > 0 && self.opened == whole * stride {
            return Ok(());
        }
        // Only its tag tells a last segment. A failed decryption has left the ciphertext in place.
        let end = self.filled.min(self.opened + stride);
        let last = C::decrypt_batch(self.segments.packets(self.opened..end, true)).next();
        (self.opened, self.after_opened) = match last {
            Some(Ok(_)) => (end, After::LastSegment),
            _ => (self.opened, After::Damage),
        };
        Ok(())
    }
}

/// Reads once, despite interruptions.
fn read(source: &mut impl Read, consumed: &mut u64, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome.inspect(|&count| *consumed += count as u64),
        }
    }
}

fn damaged() -> io::Error {
    io::Error::new(
        ErrorKind::InvalidData,
        "the key is wrong, or the stream is truncated or changed",
    )
}

impl<C: AeadBatch, R: Read> BufRead for Reader<C, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        loop {
            if let Some(bytes) = self.at_hand() {
                return Ok(&self.segments.buffer[bytes]);
            }
            match self.after_opened {
                After::MoreSegments => self.open_more()?,
                After::LastSegment => {
                    let ends = self.filled == self.opened
                        && read(&mut self.source, &mut self.consumed, &mut [0])? == 0;
                    self.after_opened = if ends { After::End } else { After::Damage };
                }
                After::End => return Ok(&[]),
                After::Damage => return Err(damaged()),
                After::FailedSeek => return Err(io::Error::other("a seek has failed: seek again")),
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.position += self.at_hand().map_or(0, |bytes| bytes.len().min(count)) as u64;
    }
}

impl<C: AeadBatch, R: Read> Read for Reader<C, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let count = self.fill_buf()?.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<C: AeadBatch, R: Read + Seek> Reader<C, R> {
    /// Makes the segment of `position` the next to be opened, or the last one if that comes first.
    fn go_to(&mut self, position: u64) -> io::Result<()> {
        let Segments { len, stride, .. } = self.segments;
        let origin = match self.origin {
            Some(origin) => origin,
            None => {
                let here = self.source.stream_position()?;
                *self.origin.insert(here.checked_sub(self.consumed).ok_or_else(damaged)?)
            }
        };
        (self.filled, self.opened, self.after_opened) = (0, 0, After::FailedSeek);
        let total = self.source.seek(SeekFrom::End(0))?.saturating_sub(origin);
        let last = total.saturating_sub(1) / stride as u64;
        if last > MAX_NUMBER {
            self.after_opened = After::Damage;
            return Err(damaged());
        }
        self.segments.first = last.min(position / len as u64);
        self.source.seek(SeekFrom::Start(origin + self.segments.first * stride as u64))?;
        (self.position, self.after_opened) = (position, After::MoreSegments);
        Ok(())
    }

    /// The length of the plaintext, which the last segment authenticates.
    fn authentic_len(&mut self) -> io::Result<u64> {
        self.go_to(u64::MAX)?;
        self.fill_buf()?;
        let Segments { len, stride, first, .. } = self.segments;
        let tags = self.opened.div_ceil(stride) * Segments::<C>::TAG_LEN;
        Ok(first * len as u64 + (self.opened - tags) as u64)
    }
}

impl<C: AeadBatch, R: Read + Seek> Seek for Reader<C, R> {
    /// A seek from the end checks the last segment. As in a file, a seek may pass the end.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let before = self.position;
        let target = match to {
            SeekFrom::Start(position) => Ok(Some(position)),
            SeekFrom::Current(offset) => Ok(before.checked_add_signed(offset)),
            SeekFrom::End(offset) => self.authentic_len().map(|len| len.checked_add_signed(offset)),
        };
        let out_of_range = || io::Error::new(ErrorKind::InvalidInput, "a seek out of range");
        let target = target.and_then(|target| target.ok_or_else(out_of_range));
        // After an error, reading goes on from where it was.
        self.position = *target.as_ref().unwrap_or(&before);
        if self.at_hand().is_none() {
            let position = core::mem::replace(&mut self.position, before);
            let arrival = self.go_to(position);
            return target.and(arrival).map(|()| position);
        }
        target
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl<C: AeadBatch, R> fmt::Debug for Reader<C, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, R> zeroize::ZeroizeOnDrop for Reader<C, R> {}
