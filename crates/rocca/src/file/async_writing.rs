//! Sealing a file under tokio.

use super::async_reading::{async_reader, copy};
use super::bridge::{Bridge, Bridged};
use super::ciphertext::plaintext_of;
use super::writing::Refusal;
use super::{Ciphertext, Error, FileKey};
use crate::RoccaS;
use crate::stream::Writer;
use aead_batch::__internal::{call_sink, writer};
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, Write};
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
        let ciphertext = self.ciphertext(context, Bridge::new(source))?;
        copy(ciphertext.in_bursts(), sink).await.map(plaintext_of)
    }

    /// [`encrypt_with`](Self::encrypt_with) under tokio. It shuts the sink down after a success, and
    /// only then.
    ///
    /// # Errors
    /// Those of [`encrypt_with`](Self::encrypt_with).
    pub async fn async_encrypt_with<T, E: From<io::Error>>(
        &self,
        context: &[u8],
        sink: impl AsyncWrite + Unpin + Send,
        fill: impl AsyncFnOnce(AsyncSink<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let (mut writer, mut refusal) =
            (AsyncWriter::new(self, context, sink)?, Refusal::default());
        let value = fill(AsyncSink { writer: &mut writer, refusal: &mut refusal }).await?;
        refusal.check(&mut writer.inner)?;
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
        sink: W,
    ) -> io::Result<AsyncWriter<W>> {
        let mut writer = AsyncWriter::new(self, context, sink)?;
        core::future::poll_fn(|cx| writer.inner.poll(cx, aead_batch::__internal::send_header))
            .await?;
        Ok(writer)
    }
}

/// [`Ciphertext`] under tokio. A `read` may be dropped and made again, and loses or repeats nothing.
pub struct AsyncCiphertext<R> {
    inner: Ciphertext<Bridge<R>>,
}

async_reader!(AsyncCiphertext = Ciphertext);

/// Takes the plaintext in [`FileKey::async_encrypt_with`], as [`Sink`](super::Sink) does.
///
/// Its `shutdown` only flushes, since encoders call that before the program knows that all went well.
// It names no type of sink and has one lifetime. Otherwise a task that borrows could not be spawned.
pub struct AsyncSink<'a> {
    writer: &'a mut (dyn AsyncWrite + Unpin + Send),
    refusal: &'a mut Refusal,
}

impl AsyncWrite for AsyncSink<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut *self.writer).poll_write(cx, bytes).map(|outcome| self.refusal.note(outcome))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.writer).poll_flush(cx)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_flush(cx)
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
    /// Some sinks refuse any other call once their shutdown has begun, and a second shutdown.
    shutdown: Option<Poll<()>>,
}

impl<W> AsyncWriter<W> {
    fn new(key: &FileKey, context: &[u8], sink: W) -> io::Result<Self> {
        Ok(Self { inner: writer(key.sealing(context)?, Bridge::new(sink)), shutdown: None })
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
        core::future::poll_fn(|cx| self.inner.poll(cx, Writer::try_finish)).await?;
        Ok(self.inner.finish()?.inner)
    }
}

impl<W> Bridged for Writer<RoccaS, Bridge<W>> {
    type Inner = W;

    fn bridge(&mut self) -> &mut Bridge<W> {
        self.get_mut()
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncWriter<W> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.inner.poll(cx, |writer| writer.write(bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        match self.shutdown {
            None => self.inner.poll(cx, Write::flush),
            Some(_) => self.poll_shutdown(cx),
        }
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.shutdown != Some(Poll::Ready(())) {
            ready!(self.inner.poll(cx, Writer::try_finish))?;
            self.shutdown = Some(Poll::Pending);
            let shut_down = |sink: &mut Bridge<W>| sink.call(AsyncWrite::poll_shutdown);
            ready!(self.inner.poll(cx, |writer| call_sink(writer, shut_down)))?;
            self.shutdown = Some(Poll::Ready(()));
        }
        Poll::Ready(Ok(()))
    }
}

aes_round::holds_secrets!(AsyncWriter<W>);
