//! `Reader`, which decrypts what is read from it.

mod seek;

pub use seek::Seeking;

use super::NoncePrefix;
use super::buffer::Pipe;
use super::fuse::uninterrupted;
use super::key::StreamKey;
use super::open_buffer::OpenBuffer;
use crate::batch::AeadBatch;
use aes_round::__internal::Wiped;
use std::io::{self, BufRead, Read};

/// Decrypts a stream or a sealed file, in constant memory. It can seek if its source can.
///
/// It returns only authenticated bytes, and reports the end of the file only if that is authenticated too. A
/// stream that was changed, reordered, extended or truncated gives `InvalidData`, after the authentic bytes
/// before the damage. So **act on the data only when the end has been read**, unless a prefix of it is safe to
/// use.
///
/// It is fastest with large reads, which are decrypted straight into the caller's buffer. After
/// damage, the part of that buffer past the bytes returned may have been zeroed.
///
/// After an error or a panic of the source, the next call continues where the failed one stopped. If a seek
/// failed, reading may fail until another seek has succeeded.
pub struct Reader<C: AeadBatch, R> {
    buffer: OpenBuffer<C>,
    source: R,
    /// The offset of the stream in the source. The first seek determines it.
    origin: Option<u64>,
}

impl<C: AeadBatch> OpenBuffer<C> {
    /// A reader of plaintext, whose input comes from `source`.
    pub fn reader<R>(self, source: R) -> Reader<C, R> {
        Reader { buffer: self, source, origin: None }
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
    /// Opens the stream that runs from the current position of `source` to its end. The arguments must be the
    /// same as the writer's. The last segment may have the full length, as `aead-stream` allows.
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
        Ok(OpenBuffer::new(Wiped::new(key).into(), 0).reader(source))
    }

    /// Reads the source once. Returns how much plaintext went straight into `output`.
    fn advance(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.buffer.check()?;
        let count = uninterrupted(|| self.source.read(self.buffer.room_for(output.len())))?;
        Ok(self.buffer.add_into(count, output))
    }
}

impl<C: AeadBatch, R: Read> BufRead for Reader<C, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.buffer.can_answer(self.buffer.position) {
            self.advance(&mut [])?;
        }
        Ok(self.buffer.output())
    }

    fn consume(&mut self, count: usize) {
        self.buffer.consume(count);
    }
}

impl<C: AeadBatch, R: Read> Read for Reader<C, R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        while !output.is_empty() && !self.buffer.can_answer(self.buffer.position) {
            if let count @ 1.. = self.advance(output)? {
                return Ok(count);
            }
        }
        self.buffer.output().read(output).inspect(|&count| self.buffer.position += count as u64)
    }
}

aes_round::opaque_debug!([C: AeadBatch, R] Reader<C, R>);

#[cfg(feature = "zeroize")]
impl<C: AeadBatch + zeroize::ZeroizeOnDrop, R> zeroize::ZeroizeOnDrop for Reader<C, R> {}
