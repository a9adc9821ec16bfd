//! Opening a file under tokio.

use super::bridge::{Bridge, poll};
use super::copy::async_copy;
use super::header::{CHUNK_LEN, HEADER_LEN};
use super::{FileKey, Opener, RangeReader, Reader};
use aead_batch::__internal::Seeking;
use core::ops::Range;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, BufRead, SeekFrom};
use std::vec::Vec;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncSeek, AsyncWrite, ReadBuf};

impl FileKey {
    /// [`decrypt`](Self::decrypt) under tokio. It shuts the sink down after a success, and only then.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader) and of the sink.
    pub async fn async_decrypt(
        &self,
        context: &[u8],
        mut source: impl AsyncRead + Unpin,
        sink: impl AsyncWrite + Unpin,
    ) -> io::Result<u64> {
        async_copy(self.async_read_header(context, &mut source).await?, source, sink).await
    }

    /// [`reader`](Self::reader) under tokio.
    ///
    /// If this future is dropped, the source may have lost a part of the header.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader).
    pub async fn async_reader<R: AsyncRead + Unpin>(
        &self,
        context: &[u8],
        mut source: R,
    ) -> io::Result<AsyncReader<R>> {
        let buffer = self.async_read_header(context, &mut source).await?;
        Ok(AsyncReader { inner: buffer.reader(Bridge::new(source)), seeking: None })
    }

    async fn async_read_header(
        &self,
        context: &[u8],
        source: impl AsyncRead + Unpin,
    ) -> io::Result<super::reading::Buffer> {
        let mut header = Vec::with_capacity(HEADER_LEN);
        source.take(HEADER_LEN as u64).read_to_end(&mut header).await?;
        self.read_header(context, &header[..])
    }
}

impl Opener {
    /// [`reader`](Self::reader) under tokio.
    pub fn async_reader<R: AsyncRead + Unpin>(
        &self,
        range: Range<u64>,
        source: R,
    ) -> AsyncRangeReader<R> {
        AsyncRangeReader { inner: self.reader(range, Bridge::new(source)) }
    }
}

/// The plaintext of a file under tokio. It can seek if its source can.
///
/// Like [`Reader`], it gives only authentic bytes, and the end of the file only if that is authentic too. A
/// `read` may be dropped and made again, and loses or repeats nothing. A `seek` that is dropped after its
/// start is completed by the next call.
pub struct AsyncReader<R> {
    inner: Reader<Bridge<R>>,
    /// A pending seek, with the function that resumes it. A read must complete the seek, but cannot name that
    /// function itself, since it has no `AsyncSeek` bound on `R`.
    seeking: Option<(Seeking, Resume<R>)>,
}

type Resume<R> = fn(&mut Seeking, &mut Reader<Bridge<R>>) -> io::Result<u64>;

impl<R> AsyncReader<R> {
    fn poll_seek(&mut self, cx: &Context<'_>) -> Poll<io::Result<()>> {
        let Some((seeking, resume)) = &mut self.seeking else { return Poll::Ready(Ok(())) };
        let outcome = ready!(poll(&mut self.inner, Reader::get_mut, cx, |it| resume(seeking, it)));
        self.seeking = None;
        Poll::Ready(outcome.map(drop))
    }
}

impl<R: AsyncRead + AsyncSeek + Unpin> AsyncSeek for AsyncReader<R> {
    fn start_seek(mut self: Pin<&mut Self>, to: SeekFrom) -> io::Result<()> {
        if self.seeking.is_some() {
            return Err(io::Error::other("a seek is under way: call poll_complete first"));
        }
        self.seeking = Some((Seeking::new(to), Seeking::resume));
        Ok(())
    }

    fn poll_complete(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<u64>> {
        ready!(self.poll_seek(cx))?;
        Poll::Ready(io::Seek::stream_position(&mut self.inner))
    }
}

/// [`RangeReader`] under tokio. A `read` may be dropped and made again, and loses or repeats nothing.
pub struct AsyncRangeReader<R> {
    inner: RangeReader<Bridge<R>>,
}

/// Implements tokio's traits for a type whose `inner` is a blocking reader on a bridge. Each read first waits
/// for the method `$first`.
macro_rules! async_reader {
    ($name:ident = $blocking:ident $(, $first:ident)?) => {
        impl<R> $name<R> {
            /// The source.
            pub fn get_ref(&self) -> &R {
                &self.inner.get_ref().inner
            }

            /// The source. Reading it takes bytes out of the file.
            pub fn get_mut(&mut self) -> &mut R {
                &mut self.inner.get_mut().inner
            }

            /// Gives the source back. What has been read ahead from it is lost.
            pub fn into_inner(self) -> R {
                self.inner.into_inner().inner
            }
        }

        impl<R: AsyncRead + Unpin> AsyncRead for $name<R> {
            fn poll_read(
                mut self: Pin<&mut Self>,
                cx: &mut Context<'_>,
                buffer: &mut tokio::io::ReadBuf<'_>,
            ) -> Poll<io::Result<()>> {
                $(ready!(self.$first(cx))?;)?
                poll(&mut self.inner, $blocking::get_mut, cx, |it| super::async_reading::read(it, buffer))
            }
        }

        impl<R: AsyncRead + Unpin> tokio::io::AsyncBufRead for $name<R> {
            fn poll_fill_buf(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
                let this = Pin::into_inner(self);
                $(ready!(this.$first(cx))?;)?
                ready!(poll(&mut this.inner, $blocking::get_mut, cx, |it| it.fill_buf().map(drop)))?;
                // This call only borrows what the first has made ready.
                Poll::Ready(this.inner.fill_buf())
            }

            fn consume(mut self: Pin<&mut Self>, count: usize) {
                self.inner.consume(count);
            }
        }

        aes_round::holds_secrets!($name<R>);
    };
}
#[cfg(feature = "getrandom")]
pub(super) use async_reader;

async_reader!(AsyncReader = Reader, poll_seek);
async_reader!(AsyncRangeReader = RangeReader);

pub(super) fn read(reader: &mut impl BufRead, buffer: &mut ReadBuf<'_>) -> io::Result<()> {
    // Initializing the caller's spare capacity on every call would take quadratic time. So chunks are decrypted
    // directly into that space only if it is already initialized, and are copied otherwise.
    let ready = buffer.initialized().len() - buffer.filled().len();
    if ready >= CHUNK_LEN {
        let count = reader.read(buffer.initialize_unfilled_to(ready))?;
        buffer.advance(count);
    } else if buffer.remaining() > 0 {
        let bytes = reader.fill_buf()?;
        let count = bytes.len().min(buffer.remaining());
        buffer.put_slice(&bytes[..count]);
        reader.consume(count);
    }
    Ok(())
}
