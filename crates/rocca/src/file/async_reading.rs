//! Opening a file under tokio.

use super::bridge::{Bridge, Bridged};
use super::header::{CHUNK_LEN, HEADER_LEN};
use super::reading::Bursts;
use super::{FileKey, Opener, RangeReader, Reader};
use aead_batch::__internal::{Seeking, resume_seek};
use core::future::poll_fn;
use core::ops::Range;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, BufRead, SeekFrom};
use std::vec::Vec;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncSeek, AsyncWrite, AsyncWriteExt, ReadBuf};

impl FileKey {
    /// [`decrypt`](Self::decrypt) under tokio. It shuts the sink down after a success, and only then.
    ///
    /// # Errors
    /// Those of [`reader`](Self::reader) and of the sink.
    pub async fn async_decrypt(
        &self,
        context: &[u8],
        source: impl AsyncRead + Unpin,
        sink: impl AsyncWrite + Unpin,
    ) -> io::Result<u64> {
        let reader = self.async_reader(context, source).await?.inner;
        copy(Bursts::new(reader), sink).await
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
        let mut header = Vec::with_capacity(HEADER_LEN);
        (&mut source).take(HEADER_LEN as u64).read_to_end(&mut header).await?;
        let inner = self.after_header(context, &header, Bridge::new(source))?;
        Ok(AsyncReader { inner, seeking: None })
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
    /// A read must complete it, and has no bound on `R` with which to name the function.
    seeking: Option<(Seeking, Resume<R>)>,
}

type Resume<R> = fn(&mut Reader<Bridge<R>>, &mut Seeking) -> io::Result<u64>;

impl<R> AsyncReader<R> {
    fn poll_seek(&mut self, cx: &Context<'_>) -> Poll<io::Result<()>> {
        let Some((seeking, resume)) = &mut self.seeking else { return Poll::Ready(Ok(())) };
        let outcome = ready!(self.inner.poll(cx, |reader| resume(reader, seeking)));
        self.seeking = None;
        Poll::Ready(outcome.map(drop))
    }
}

impl<R: AsyncRead + AsyncSeek + Unpin> AsyncSeek for AsyncReader<R> {
    fn start_seek(mut self: Pin<&mut Self>, to: SeekFrom) -> io::Result<()> {
        if self.seeking.is_some() {
            return Err(io::Error::other("a seek is under way: call poll_complete first"));
        }
        self.seeking = Some((Seeking::new(to), resume_seek));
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

/// Gives the traits of tokio to a type whose `inner` is a blocking reader on a bridge. Each read waits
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

        impl<R> Bridged for $blocking<Bridge<R>> {
            type Inner = R;

            fn bridge(&mut self) -> &mut Bridge<R> {
                self.get_mut()
            }
        }

        impl<R: AsyncRead + Unpin> AsyncRead for $name<R> {
            fn poll_read(
                mut self: Pin<&mut Self>,
                cx: &mut Context<'_>,
                buffer: &mut tokio::io::ReadBuf<'_>,
            ) -> Poll<io::Result<()>> {
                $(ready!(self.$first(cx))?;)?
                self.inner.poll(cx, |reader| super::async_reading::read(reader, buffer))
            }
        }

        impl<R: AsyncRead + Unpin> tokio::io::AsyncBufRead for $name<R> {
            fn poll_fill_buf(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
                let this = Pin::into_inner(self);
                $(ready!(this.$first(cx))?;)?
                super::async_reading::poll_fill_buf(&mut this.inner, cx)
            }

            fn consume(mut self: Pin<&mut Self>, count: usize) {
                io::BufRead::consume(&mut self.inner, count);
            }
        }

        aes_round::holds_secrets!($name<R>);
    };
}
#[cfg(feature = "getrandom")]
pub(super) use async_reader;

async_reader!(AsyncReader = Reader, poll_seek);
async_reader!(AsyncRangeReader = RangeReader);

impl<R> Bridged for Bursts<Bridge<R>> {
    type Inner = R;

    fn bridge(&mut self) -> &mut Bridge<R> {
        self.pieces.source.get_mut()
    }
}

pub(super) fn read(reader: &mut impl BufRead, buffer: &mut ReadBuf<'_>) -> io::Result<()> {
    // Initializing the caller's spare room on every call would take quadratic time. So chunks are
    // opened straight into it only where that has been done, and are copied otherwise.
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

pub(super) fn poll_fill_buf<'a>(
    reader: &'a mut (impl BufRead + Bridged),
    cx: &Context<'_>,
) -> Poll<io::Result<&'a [u8]>> {
    // The second call only borrows what the first has made ready.
    ready!(reader.poll(cx, |reader| reader.fill_buf().map(drop)))?;
    Poll::Ready(reader.fill_buf())
}

/// Copies all of `source`, and then shuts `sink` down, which is when an object store commits.
pub(super) async fn copy(
    mut source: impl BufRead + Bridged,
    mut sink: impl AsyncWrite + Unpin,
) -> io::Result<u64> {
    let mut total = 0;
    while poll_fn(|cx| source.poll(cx, |source| Ok(!source.fill_buf()?.is_empty()))).await? {
        let bytes = source.fill_buf()?;
        let count = match sink.write(bytes).await {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
            count => count?,
        };
        source.consume(count);
        total += count as u64;
    }
    // Not every sink reports a lost write when it is shut down.
    sink.flush().await?;
    sink.shutdown().await.map(|()| total)
}
