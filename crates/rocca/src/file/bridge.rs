//! What lets `Writer` and `Reader` work on the sinks and sources of tokio.

use core::pin::Pin;
use core::task::{Context, Poll, Waker};
use std::io::{self, ErrorKind, Read, Write};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// A source or sink of tokio as a blocking one, whose `Pending` becomes `WouldBlock`.
pub(super) struct Bridge<T> {
    pub(super) inner: T,
    waker: Waker,
    /// Tells `Pending` from a real error of that kind, after which nobody would wake the task.
    is_pending: bool,
}

impl<T> Bridge<T> {
    pub(super) fn new(inner: T) -> Self {
        Self { inner, waker: Waker::noop().clone(), is_pending: false }
    }

    /// Must come before the blocking calls of one poll.
    pub(super) fn enter(&mut self, cx: &Context<'_>) {
        self.waker.clone_from(cx.waker());
        self.is_pending = false;
    }

    /// The result of the poll whose blocking calls had this `outcome`.
    pub(super) fn leave<U>(&self, outcome: io::Result<U>) -> Poll<io::Result<U>> {
        if self.is_pending { Poll::Pending } else { Poll::Ready(outcome) }
    }

    fn call<U>(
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
