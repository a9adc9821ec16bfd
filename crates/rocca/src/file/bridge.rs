//! What lets the blocking writers and readers work under tokio: they go on after `WouldBlock`.

use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use tokio::io::{AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// A source or sink of tokio as a blocking one, whose `Pending` becomes `WouldBlock`.
pub(super) struct Bridge<T> {
    pub(super) inner: T,
    waker: Waker,
    /// Tells `Pending` from a real error of that kind, after which nobody would wake the task.
    is_pending: bool,
    /// The seek that has been started, and not completed.
    seeking: Option<SeekFrom>,
}

/// A blocking writer or reader that has a [`Bridge`] inside.
pub(super) trait Bridged {
    type Inner;

    fn bridge(&mut self) -> &mut Bridge<Self::Inner>;

    /// Makes a blocking `call`, and gives `Pending` if the bridge got that.
    fn poll<U>(
        &mut self,
        cx: &Context<'_>,
        call: impl FnOnce(&mut Self) -> io::Result<U>,
    ) -> Poll<io::Result<U>> {
        let bridge = self.bridge();
        bridge.waker.clone_from(cx.waker());
        bridge.is_pending = false;
        let outcome = call(self);
        if self.bridge().is_pending { Poll::Pending } else { Poll::Ready(outcome) }
    }
}

impl<T> Bridge<T> {
    pub(super) fn new(inner: T) -> Self {
        Self { inner, waker: Waker::noop().clone(), is_pending: false, seeking: None }
    }

    pub(super) fn call<U>(
        &mut self,
        poll: impl FnOnce(Pin<&mut T>, &mut Context<'_>) -> Poll<io::Result<U>>,
    ) -> io::Result<U>
    where
        T: Unpin,
    {
        match poll(Pin::new(&mut self.inner), &mut Context::from_waker(&self.waker)) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => {
                self.is_pending = true;
                Err(ErrorKind::WouldBlock.into())
            }
        }
    }
}

impl<T: AsyncRead + Unpin> Read for Bridge<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        self.call(|source, cx| source.poll_read(cx, &mut buffer))?;
        Ok(buffer.filled().len())
    }
}

impl<T: AsyncWrite + Unpin> Write for Bridge<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call(|sink, cx| sink.poll_write(cx, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call(AsyncWrite::poll_flush)
    }
}

impl<T: AsyncSeek + Unpin> Seek for Bridge<T> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if self.seeking != Some(to) {
            // A file refuses to seek while a read is under way, as one is after a dropped future.
            self.call(AsyncSeek::poll_complete)?;
            Pin::new(&mut self.inner).start_seek(to)?;
            self.seeking = Some(to);
        }
        let outcome = self.call(AsyncSeek::poll_complete);
        self.seeking = self.seeking.filter(|_| self.is_pending);
        outcome
    }
}
