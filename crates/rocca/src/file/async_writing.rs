//! Sealing a file under tokio.

use super::async_reading::async_reader;
use super::bridge::{Bridge, poll};
use super::copy::async_copy;
use super::{Ciphertext, Error, FileKey};
use crate::RoccaS;
use crate::stream::Writer;
use aead_batch::__internal::{Fuse, SealBuffer};
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, BufRead, ErrorKind, Write};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};

impl FileKey {
    /// [`encrypt`](Self::encrypt) under tokio. It shuts the sink down after a success, and only then.
    ///
    /// # Errors
    /// Those of the source and the sink, and [`Error::NoRandomness`].
    pub async fn async_encrypt(
        &self,
        context: &[u8],
        source: impl AsyncRead + Unpin,
        sink: impl AsyncWrite + Unpin,
    ) -> io::Result<u64> {
        async_copy(self.seal_buffer(context)?, source, sink).await
    }

    /// [`encrypt_with`](Self::encrypt_with) under tokio. It shuts the sink down after a success, and
    /// only then.
    ///
    /// **`fill` must call `shutdown`** on its [`AsyncSink`], or on the outermost encoder or buffer around
    /// that. This shows that no bytes are left in them. [A recipe](crate::recipes#compression-under-tokio)
    /// has an example.
    ///
    /// # Errors
    /// Those of [`encrypt_with`](Self::encrypt_with), and `InvalidInput` if there was no `shutdown`.
    pub async fn async_encrypt_with<T, E: From<io::Error>>(
        &self,
        context: &[u8],
        sink: impl AsyncWrite + Unpin + Send,
        fill: impl AsyncFnOnce(AsyncSink<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let buffer = self.seal_buffer(context).map_err(io::Error::from)?;
        let mut writer = AsyncWriter::new(buffer, sink);
        let (fuse, is_shut_down) = (&mut Fuse::strict(), &mut false);
        let value = fill(AsyncSink { writer: &mut writer, fuse, is_shut_down }).await?;
        fuse.check()?;
        if !*is_shut_down {
            let advice = "the file may be incomplete: call `shutdown().await?` on the sink, or on the outermost \
                encoder or buffer around it, before the closure of `async_encrypt_with` returns";
            return Err(invalid_input(advice).into());
        }
        writer.shutdown().await?;
        Ok(value)
    }

    /// [`ciphertext`](Self::ciphertext) under tokio.
    ///
    /// # Errors
    /// [`Error::NoRandomness`].
    pub fn async_ciphertext<R: AsyncRead + Unpin>(
        &self,
        context: &[u8],
        source: R,
    ) -> Result<AsyncCiphertext<R>, Error> {
        Ok(AsyncCiphertext { inner: self.ciphertext(context, Bridge::new(source))? })
    }

    /// [`writer`](Self::writer) under tokio.
    ///
    /// **Hazardous:** the file opens only after `shutdown` or [`finish`](AsyncWriter::finish), and no call
    /// fails if that is forgotten. If this future is dropped, the sink may have a part of a header.
    ///
    /// # Errors
    /// Those of the sink, and [`Error::NoRandomness`].
    #[cfg(feature = "hazmat")]
    pub async fn async_writer<W: AsyncWrite + Unpin>(
        &self,
        context: &[u8],
        mut sink: W,
    ) -> io::Result<AsyncWriter<W>> {
        use aead_batch::__internal::Pipe;
        let mut buffer = self.seal_buffer(context)?;
        sink.write_all(buffer.output()).await?;
        buffer.consume(usize::MAX);
        Ok(AsyncWriter::new(buffer, sink))
    }
}

/// [`Ciphertext`] under tokio. A `read` may be dropped and made again, and loses or repeats nothing.
pub struct AsyncCiphertext<R> {
    inner: Ciphertext<Bridge<R>>,
}

async_reader!(AsyncCiphertext = Ciphertext);

/// Takes the plaintext in [`FileKey::async_encrypt_with`], as [`Sink`](super::Sink) does.
///
/// Its `shutdown` marks the end of the plaintext, and a later write is an error. The file ends only when the
/// closure has returned `Ok` too, since an encoder may be shut down before the program knows that all went well.
// The sink's type is erased, and there is only one lifetime. Otherwise the compiler could not prove that the
// future is `Send`, and it could not be spawned.
pub struct AsyncSink<'a> {
    writer: &'a mut (dyn AsyncWrite + Unpin + Send),
    fuse: &'a mut Fuse,
    is_shut_down: &'a mut bool,
}

impl AsyncWrite for AsyncSink<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Self { writer, fuse, is_shut_down } = self.get_mut();
        watch(fuse, || match is_shut_down {
            false => Pin::new(&mut **writer).poll_write(cx, bytes),
            true => Poll::Ready(Err(invalid_input("a write after `shutdown`"))),
        })
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { writer, fuse, .. } = self.get_mut();
        watch(fuse, || Pin::new(&mut **writer).poll_flush(cx))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.as_mut().poll_flush(cx).map_ok(|()| *self.is_shut_down = true)
    }
}

aes_round::opaque_debug!(AsyncSink<'_>);

/// Seals what is written to it, in constant memory. It waits while its sink is full.
///
/// Only `shutdown` or `finish` ends the file, and `flush` does not write the last, partial chunk. A `write`,
/// `flush` or `shutdown` may be dropped and made again, and loses or repeats nothing. An error of the sink is final.
#[cfg_attr(not(feature = "hazmat"), allow(unreachable_pub))]
pub struct AsyncWriter<W> {
    inner: Writer<RoccaS, Bridge<W>>,
    /// Whether the sink's shutdown has begun or is complete. Some sinks refuse any other call during a shutdown,
    /// and refuse a second shutdown.
    shutdown: Option<Poll<()>>,
    shutdown_fuse: Fuse,
}

impl<W> AsyncWriter<W> {
    fn new(buffer: SealBuffer<RoccaS>, sink: W) -> Self {
        let inner = buffer.writer(Bridge::new(sink));
        Self { inner, shutdown: None, shutdown_fuse: Fuse::default() }
    }
}

#[cfg(feature = "hazmat")]
impl<W> AsyncWriter<W> {
    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.inner.get_ref().inner
    }

    /// The sink. Bytes that are written straight to it damage the file.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner.get_mut().inner
    }

    /// Ends the file and flushes the sink, and gives that back without shutting it down.
    ///
    /// # Errors
    /// Those of the sink, which is then dropped.
    pub async fn finish(mut self) -> io::Result<W>
    where
        W: AsyncWrite + Unpin,
    {
        core::future::poll_fn(|cx| poll(&mut self.inner, Writer::get_mut, cx, Writer::try_finish))
            .await?;
        Ok(self.inner.finish()?.inner)
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncWriter<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        poll(&mut self.inner, Writer::get_mut, cx, |writer| writer.write(bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        match self.shutdown {
            None => poll(&mut self.inner, Writer::get_mut, cx, Write::flush),
            Some(_) => self.poll_shutdown(cx),
        }
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.shutdown != Some(Poll::Ready(())) {
            ready!(poll(&mut self.inner, Writer::get_mut, cx, Writer::try_finish))?;
            self.shutdown = Some(Poll::Pending);
            let Self { inner, shutdown_fuse, .. } = &mut *self;
            ready!(watch(shutdown_fuse, || Pin::new(&mut inner.get_mut().inner).poll_shutdown(cx)))?;
            self.shutdown = Some(Poll::Ready(()));
        }
        Poll::Ready(Ok(()))
    }
}

aes_round::holds_secrets!(AsyncWriter<W>);

/// [`Fuse::watch`] for a call that may be pending.
fn watch<T>(fuse: &mut Fuse, mut call: impl FnMut() -> Poll<io::Result<T>>) -> Poll<io::Result<T>> {
    fuse.watch(|| Ok(call()?))?.map(Ok)
}

fn invalid_input(message: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, message)
}
