//! The loops that move a file from a source to a sink. The buffer decides what is read and written.

use aead_batch::__internal::{Fuse, Pipe};
use std::io::{self, Read, Write};

/// Returns the number of plaintext bytes.
pub(super) fn copy(
    mut pipe: impl Pipe,
    mut from: impl Read,
    mut to: impl Write,
) -> io::Result<u64> {
    let mut fuse = Fuse::strict();
    loop {
        fuse.receive(&mut pipe, &mut from)?;
        fuse.send(&mut pipe, Pipe::due, &mut to)?;
        if let Some(total) = pipe.total() {
            return fuse.watch(|| to.flush()).map(|()| total);
        }
    }
}

/// [`copy`] under tokio. After a success it shuts `sink` down, which is when an object store commits.
#[cfg(feature = "tokio")]
pub(super) async fn async_copy(
    mut pipe: impl Pipe,
    source: impl tokio::io::AsyncRead + Unpin,
    sink: impl tokio::io::AsyncWrite + Unpin,
) -> io::Result<u64> {
    use {super::bridge::Bridge, super::bridge::poll, core::task::Poll, core::task::ready};
    let (mut source, mut sink) = (Bridge::new(source), Bridge::new(sink));
    let (mut fuse, mut needs_flush) = (Fuse::default(), false);
    let step = |cx: &mut core::task::Context<'_>| loop {
        needs_flush |= !pipe.due().is_empty();
        ready!(poll(&mut sink, |it| it, cx, |to| fuse.send(&mut pipe, Pipe::due, to)))?;
        let has_ended = pipe.total().is_some();
        let receive = |from: &mut _| fuse.receive(&mut pipe, from);
        if has_ended || poll(&mut source, |it| it, cx, receive)?.is_pending() {
            // Not every sink reports a lost write when it is shut down, so the end is flushed too.
            needs_flush |= has_ended || !pipe.output().is_empty();
            ready!(poll(&mut sink, |it| it, cx, |to| fuse.send(&mut pipe, Pipe::output, to)))?;
            if needs_flush {
                ready!(poll(&mut sink, |it| it, cx, |to| fuse.watch(|| to.flush())))?;
                needs_flush = false;
            }
            return pipe.total().map_or(Poll::Pending, |total| Poll::Ready(io::Result::Ok(total)));
        }
    };
    let total = core::future::poll_fn(step).await?;
    tokio::io::AsyncWriteExt::shutdown(&mut sink.inner).await.map(|()| total)
}
