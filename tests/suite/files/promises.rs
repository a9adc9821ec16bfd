//! What the module promises of waiting, memory and errors, for every call that moves a file from a source to a
//! sink.

use super::{CHUNK_LEN, CONTEXT, HEADER_LEN, STRIDE, key, message, sealed};
use std::io::{self, ErrorKind, Read, Write};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};

const KIB: usize = 1024;
const BURST: usize = 256 * KIB;

/// Gives at most `piece` bytes at a time. After the last it ends, waits or fails.
struct Source<'a> {
    bytes: &'a [u8],
    piece: usize,
    end: Option<ErrorKind>,
}

/// A source that waits is pending under tokio, and has a timeout otherwise.
const WAITS: Option<ErrorKind> = Some(ErrorKind::WouldBlock);

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.end {
            Some(kind) if self.bytes.is_empty() => Err(kind.into()),
            _ => Read::take(&mut self.bytes, self.piece as u64).read(buffer),
        }
    }
}

impl AsyncRead for Source<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        _: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        match self.read(buffer.initialize_unfilled()) {
            Err(error) if Some(error.kind()) == WAITS => Poll::Pending,
            count => Poll::Ready(count.map(|count| buffer.advance(count))),
        }
    }
}

/// Counts what it gets, and allocates only if it is to note where the writes end.
#[derive(Default)]
struct Sink {
    written: usize,
    flushed: usize,
    is_shut_down: bool,
    ends: Option<Vec<usize>>,
    /// It refuses one write, when it has this many bytes.
    refuses_at: Option<usize>,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.refuses_at.take_if(|at| self.written >= *at).is_some() {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.written += bytes.len();
        self.ends.iter_mut().for_each(|ends| ends.push(self.written));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = self.written;
        Ok(())
    }
}

impl AsyncWrite for Sink {
    fn poll_write(
        mut self: Pin<&mut Self>,
        _: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Poll::Ready(Write::write(&mut *self, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Write::flush(&mut *self))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        self.is_shut_down = true;
        Poll::Ready(Ok(()))
    }
}

/// Runs a future until it would wait.
fn run<T>(future: impl Future<Output = io::Result<T>>) -> io::Result<()> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome.map(drop),
        Poll::Pending => Err(ErrorKind::WouldBlock.into()),
    }
}

/// Writes the pieces of `source` with no buffer of its own, and flushes before it ends or waits.
fn pour(source: &mut Source, sink: &mut impl Write) -> io::Result<()> {
    std::mem::take(&mut source.bytes).chunks(source.piece).try_for_each(|it| sink.write_all(it))?;
    sink.flush()?;
    source.read(&mut []).map(drop)
}

async fn async_pour(
    source: &mut Source<'_>,
    sink: &mut (impl AsyncWrite + Unpin),
) -> io::Result<()> {
    for piece in std::mem::take(&mut source.bytes).chunks(source.piece) {
        sink.write_all(piece).await?;
    }
    sink.flush().await?;
    tokio::io::AsyncReadExt::read(source, &mut [0]).await?;
    sink.shutdown().await
}

async fn async_drain(
    mut reader: impl tokio::io::AsyncBufRead + Unpin,
    sink: &mut Sink,
) -> io::Result<()> {
    tokio::io::copy_buf(&mut reader, sink).await.map(drop)
}

struct Way {
    name: &'static str,
    seals: bool,
    call: fn(&mut Source, &mut Sink) -> io::Result<()>,
}

const fn way(
    name: &'static str,
    seals: bool,
    call: fn(&mut Source, &mut Sink) -> io::Result<()>,
) -> Way {
    Way { name, seals, call }
}

const WAYS: [Way; 12] = [
    way("encrypt", true, |source, sink| key().encrypt(CONTEXT, source, sink).map(drop)),
    way("decrypt", false, |source, sink| key().decrypt(CONTEXT, source, sink).map(drop)),
    way("encrypt_with", true, |source, sink| {
        key().encrypt_with(CONTEXT, sink, |it| pour(source, it))
    }),
    way("async_encrypt", true, |source, sink| run(key().async_encrypt(CONTEXT, source, sink))),
    way("async_decrypt", false, |source, sink| run(key().async_decrypt(CONTEXT, source, sink))),
    way("async_encrypt_with", true, |source, sink| {
        run(key()
            .async_encrypt_with(CONTEXT, sink, async |mut it| async_pour(source, &mut it).await))
    }),
    way("async_writer", true, |source, sink| {
        run(async { async_pour(source, &mut key().async_writer(CONTEXT, sink).await?).await })
    }),
    way("writer", true, |source, sink| {
        let mut writer = key().writer(CONTEXT, sink)?;
        pour(source, &mut writer).and_then(|()| writer.try_finish())
    }),
    way("ciphertext", true, |source, sink| {
        io::copy(&mut key().ciphertext(CONTEXT, source)?, sink).map(drop)
    }),
    way("reader", false, |source, sink| {
        io::copy(&mut key().reader(CONTEXT, source)?, sink).map(drop)
    }),
    way("async_ciphertext", true, |source, sink| {
        run(async_drain(key().async_ciphertext(CONTEXT, source)?, sink))
    }),
    way("async_reader", false, |source, sink| {
        run(async { async_drain(key().async_reader(CONTEXT, source).await?, sink).await })
    }),
];

/// The ways that write to a sink of their own accord, and those of them under tokio.
const TAKE_A_SINK: std::ops::Range<usize> = 0..8;
const SHUT_IT_DOWN: std::ops::Range<usize> = 3..7;

/// A file in both forms: the input of the ways that open, and of those that seal.
fn inputs(len: usize) -> [Vec<u8>; 2] {
    let plaintext = message(len);
    [sealed(&plaintext), plaintext]
}

#[test]
fn no_complete_chunk_waits_for_the_source() {
    let inputs = inputs(100 * CHUNK_LEN);
    for (i, way) in WAYS.iter().enumerate() {
        for (chunks, more) in [1, 3, 8, 15, 91].into_iter().flat_map(|n| [(n, 0), (n, 9)]) {
            // Only after a long read may a blocking call hold bytes back.
            let longest =
                if way.name == "encrypt" && chunks > 64 { 128 * KIB - 1 } else { usize::MAX };
            for piece in [1400, 64 * KIB, longest] {
                let lens = [HEADER_LEN + chunks * STRIDE, chunks * CHUNK_LEN];
                let bytes = &inputs[usize::from(way.seals)][..lens[usize::from(way.seals)] + more];
                let sink = &mut Sink::default();
                let error = (way.call)(&mut Source { bytes, piece, end: WAITS }, sink).unwrap_err();
                let place = format!("{}, {chunks} chunks in pieces of {piece}", way.name);
                assert_eq!(Some(error.kind()), WAITS, "{place}");
                assert_eq!(sink.written, lens[usize::from(!way.seals)], "{place}");
                assert!(!SHUT_IT_DOWN.contains(&i) || sink.flushed == sink.written, "{place}");
                assert!(!sink.is_shut_down, "{place}");
            }
        }
    }
}

#[test]
fn only_a_success_ends_the_file_and_shuts_the_sink_down() {
    let inputs = inputs(3 * CHUNK_LEN + 5);
    for (i, way) in WAYS[TAKE_A_SINK].iter().enumerate() {
        let broken = Some(ErrorKind::BrokenPipe);
        for (end, refuses_at) in
            [(None, None), (broken, None), (None, Some(0)), (None, Some(CHUNK_LEN))]
        {
            let source = &mut Source { bytes: &inputs[usize::from(way.seals)], piece: 1400, end };
            let sink = &mut Sink { refuses_at, ..Sink::default() };
            let succeeds = (way.call)(source, sink).is_ok();
            assert_eq!(succeeds, end.is_none() && refuses_at.is_none(), "{}", way.name);
            assert_eq!(
                sink.flushed == inputs[usize::from(!way.seals)].len(),
                succeeds,
                "{}",
                way.name
            );
            assert_eq!(sink.is_shut_down, succeeds && SHUT_IT_DOWN.contains(&i), "{}", way.name);
        }
    }
}

#[test]
fn a_timeout_that_a_dropped_buffer_swallows_fails_the_call() {
    let sink = &mut Sink { refuses_at: Some(0), ..Sink::default() };
    let outcome = key().encrypt_with(CONTEXT, &mut *sink, |sink| {
        io::BufWriter::with_capacity(1 << 20, &mut *sink).write_all(&message(BURST))?;
        _ = sink.write_all(b"trailer");
        io::Result::Ok(())
    });
    assert_eq!((outcome.unwrap_err().kind(), sink.written), (ErrorKind::WouldBlock, 0));
}

#[test]
fn a_lent_sink_must_be_shut_down_after_its_last_write() {
    for (shuts_down, writes_later) in [(true, false), (false, false), (true, true)] {
        let sink = &mut Sink::default();
        let outcome = run(key().async_encrypt_with(CONTEXT, &mut *sink, async |sink| {
            let mut rows = tokio::io::BufWriter::new(sink);
            for _ in 0..10_000 {
                rows.write_all(b"ten bytes\n").await?;
            }
            if shuts_down {
                rows.shutdown().await?;
            }
            if writes_later {
                rows.get_mut().write_all(b"late").await.unwrap_err();
            }
            Ok(())
        }));
        assert_eq!([outcome.is_ok(), sink.is_shut_down], [shuts_down && !writes_later; 2]);
        assert!(outcome.err().is_none_or(|error| error.to_string().contains("shutdown")));
    }
}

#[test]
fn a_short_file_takes_one_write_and_a_long_one_aligned_bursts() {
    let (short, long) = (inputs(100), inputs(9 * BURST + 5000));
    for way in &WAYS[..5] {
        let ends = |inputs: &[Vec<u8>; 2], piece| {
            let sink = &mut Sink { ends: Some(vec![]), ..Sink::default() };
            (way.call)(
                &mut Source { bytes: &inputs[usize::from(way.seals)], piece, end: None },
                sink,
            )
            .unwrap();
            sink.ends.take().unwrap()
        };
        // That way is flushed before its end.
        let is_pushed = way.name == "encrypt_with";
        assert_eq!(ends(&short, 1400).len(), 1 + usize::from(is_pushed), "{}", way.name);
        for piece in if is_pushed { &[8192, 100_001, usize::MAX][..] } else { &[usize::MAX] } {
            let bursts = [6, 7, 8].map(|n| n * BURST);
            assert!(ends(&long, *piece).windows(3).any(|it| it == bursts), "{} {piece}", way.name);
        }
    }
}

mod slow {
    use super::*;

    #[test]
    fn memory_follows_the_reads() {
        let inputs = inputs(3 << 20);
        let lens = std::iter::successors(Some(HEADER_LEN), |len| Some(len + len / 3));
        for len in lens.take_while(|&len| len < 3 << 20) {
            for (way, piece) in
                WAYS.iter().flat_map(|way| [1400, 5000, usize::MAX].map(|it| (way, it)))
            {
                let source = &mut Source {
                    bytes: &inputs[usize::from(way.seals)][..len],
                    piece,
                    end: WAITS,
                };
                let heap =
                    allocation_counter::measure(|| _ = (way.call)(source, &mut Sink::default()));
                let most = (4 * len + 8 * KIB).min(if piece == 1400 { 48 } else { 600 } * KIB);
                assert!(
                    heap.bytes_max <= most as u64,
                    "{}, {len} in pieces of {piece}: {heap:?}",
                    way.name
                );
            }
        }
    }
}
