//! The adapter that lets the blocking writers and readers work under tokio. It relies on their resuming after
//! `WouldBlock`.

use core::task::{Context, Poll, Waker};
use core::{mem::take, pin::Pin};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use tokio::io::{AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// Presents a tokio source or sink as a blocking one, whose `Pending` becomes `WouldBlock`.
pub(super) struct Bridge<T> {
    pub(super) inner: T,
    waker: Waker,
    /// Distinguishes `Pending` from a real `WouldBlock` error, after which nothing would wake the task.
    is_pending: bool,
    /// The seek that has been started, and not completed.
    seeking: Option<SeekFrom>,
}

/// Makes a blocking `call` on a reader or writer that has a `bridge` inside, and gives `Pending` if the
/// bridge got that.
pub(super) fn poll<B, T, U>(
    outer: &mut B,
    bridge: fn(&mut B) -> &mut Bridge<T>,
    cx: &Context<'_>,
    call: impl FnOnce(&mut B) -> io::Result<U>,
) -> Poll<io::Result<U>> {
    bridge(outer).waker.clone_from(cx.waker());
    let outcome = call(outer);
    if take(&mut bridge(outer).is_pending) { Poll::Pending } else { Poll::Ready(outcome) }
}

impl<T> Bridge<T> {
    pub(super) fn new(inner: T) -> Self {
        Self { inner, waker: Waker::noop().clone(), is_pending: false, seeking: None }
    }

    fn call<U>(
        &mut self,
        poll: impl FnOnce(Pin<&mut T>, &mut Context<'_>) -> Poll<io::Result<U>>,
    ) -> io::Result<U>
    where
        T: Unpin,
    {
        let outcome = poll(Pin::new(&mut self.inner), &mut Context::from_waker(&self.waker));
        self.is_pending = outcome.is_pending();
        if let Poll::Ready(outcome) = outcome { outcome } else { Err(ErrorKind::WouldBlock.into()) }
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
            // A tokio `File` refuses to seek while a read is in progress, which is the case after a read's
            // future was dropped.
            self.call(AsyncSeek::poll_complete)?;
            Pin::new(&mut self.inner).start_seek(to)?;
            self.seeking = Some(to);
        }
        let outcome = self.call(AsyncSeek::poll_complete);
        self.seeking = self.seeking.filter(|_| self.is_pending);
        outcome
    }
}
