//! Files under tokio: the blocking `Writer` and `Reader`, which go on after `WouldBlock`.

use super::FileKey;
use super::bridge::Bridge;
use super::header::{CHUNK_LEN, HEADER_LEN};
use crate::RoccaS;
use crate::stream::{Reader, Writer};
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, BufRead, Read, Write};
use std::vec::Vec;
use tokio::io::{AsyncBufRead, AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};

impl FileKey {
    /// Writes a header, and gives a writer of the plaintext. `shutdown` ends the file.
    ///
    /// If this future is dropped, the sink may have a part of a header.
    ///
    /// # Errors
    /// Those of the sink, and [`Error::NoRandomness`](super::Error::NoRandomness).
    #[cfg(feature = "getrandom")]
    pub async fn async_writer<W: AsyncWrite + Unpin>(
        &self,
        context: &[u8],
        mut sink: W,
    ) -> io::Result<AsyncWriter<W>> {
        let (header, chunks) = self.new_header(context)?;
        tokio::io::AsyncWriteExt::write_all(&mut sink, &header).await?;
        Ok(AsyncWriter { inner: chunks.writer(Bridge::new(sink)), is_shut_down: false })
    }

    /// Checks the header where `source` stands, and gives a reader of the plaintext.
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
        Ok(AsyncReader(self.after_header(context, &header)?.reader(Bridge::new(source))))
    }
}

/// Seals what is written to it, in constant memory. It waits while its sink is full.
///
/// Only `shutdown` ends the file, and `flush` does not write the last, partial chunk. A `write`, `flush`
/// or `shutdown` may be dropped and made again, and loses or repeats nothing.
pub struct AsyncWriter<W> {
    inner: Writer<RoccaS, Bridge<W>>,
    is_shut_down: bool,
}

impl<W> AsyncWriter<W> {
    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.inner.get_ref().inner
    }

    /// The sink. Bytes that are written straight to it damage the file.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner.get_mut().inner
    }

    fn poll<T>(
        &mut self,
        cx: &Context<'_>,
        call: impl FnOnce(&mut Writer<RoccaS, Bridge<W>>) -> io::Result<T>,
    ) -> Poll<io::Result<T>> {
        self.inner.get_mut().enter(cx);
        let outcome = call(&mut self.inner);
        self.inner.get_ref().leave(outcome)
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncWriter<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll(cx, |writer| writer.write(bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll(cx, Write::flush)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        // Some sinks refuse a second shutdown.
        if !self.is_shut_down {
            ready!(self.poll(cx, Writer::try_finish))?;
            ready!(Pin::new(&mut self.inner.get_mut().inner).poll_shutdown(cx))?;
            self.is_shut_down = true;
        }
        Poll::Ready(Ok(()))
    }
}

/// Opens a file, in constant memory. Like [`Reader`], it gives only authentic bytes, and the end of the
/// file only if that is authentic too.
///
/// A `read` may be dropped and made again, and loses or repeats nothing.
pub struct AsyncReader<R>(Reader<RoccaS, Bridge<R>>);

impl<R> AsyncReader<R> {
    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.0.get_ref().inner
    }

    /// The source. Reading it makes the file look damaged.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.0.get_mut().inner
    }

    /// Gives the source back. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.0.into_inner().inner
    }

    fn poll<T>(
        &mut self,
        cx: &Context<'_>,
        call: impl FnOnce(&mut Reader<RoccaS, Bridge<R>>) -> io::Result<T>,
    ) -> Poll<io::Result<T>> {
        self.0.get_mut().enter(cx);
        let outcome = call(&mut self.0);
        self.0.get_ref().leave(outcome)
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for AsyncReader<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        // Initializing the caller's spare room on every call would take quadratic time. So chunks are
        // opened straight into it only where that has been done, and are copied otherwise.
        let ready = buffer.initialized().len() - buffer.filled().len();
        self.poll(cx, |reader| {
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
        })
    }
}

impl<R: AsyncRead + Unpin> AsyncBufRead for AsyncReader<R> {
    fn poll_fill_buf(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let this = Pin::into_inner(self);
        // The second call only borrows what the first has opened.
        ready!(this.poll(cx, |reader| reader.fill_buf().map(drop)))?;
        Poll::Ready(this.0.fill_buf())
    }

    fn consume(mut self: Pin<&mut Self>, count: usize) {
        self.0.consume(count);
    }
}

aes_round::holds_secrets!(AsyncWriter<W>);
aes_round::holds_secrets!(AsyncReader<R>);
