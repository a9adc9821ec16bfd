//! Files under tokio: dropped futures, back pressure and errors.

use super::{CHUNK_LEN, CONTEXT, HEADER_LEN, block_on, key, message, sealed};
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use tokio::io::{
    AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf, duplex,
};

/// Polls once, and then drops the future.
fn once<T>(future: impl Future<Output = io::Result<T>>) -> Option<T> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => Some(outcome.unwrap()),
        Poll::Pending => None,
    }
}

#[test]
fn dropped_futures_lose_and_repeat_nothing() {
    for (seed, len) in (0..).zip([0, 100, 5 * CHUNK_LEN, 9 * CHUNK_LEN + 1]) {
        let (mut rng, plaintext, (near, far)) =
            (fastrand::Rng::with_seed(seed), message(len), duplex(5000));
        let mut writer = once(key().async_writer(CONTEXT, near)).unwrap();
        let mut reader = once(key().async_reader(CONTEXT, far)).unwrap();
        let (mut rest, mut opened) = (&plaintext[..], Vec::<u8>::new());
        loop {
            let mut buffer = vec![0; rng.usize(1..3 * CHUNK_LEN)];
            match rng.u8(..5) {
                0 => _ = once(writer.flush()),
                1 | 2 if rest.is_empty() => _ = once(writer.shutdown()),
                1 | 2 => {
                    rest =
                        &rest[once(writer.write(&rest[..rng.usize(..=rest.len())])).unwrap_or(0)..]
                }
                3 => {
                    let count = once(reader.fill_buf()).map_or(0, |bytes| {
                        opened.extend(bytes);
                        bytes.len()
                    });
                    reader.consume(count);
                }
                _ => match once(reader.read(&mut buffer)) {
                    Some(0) => break,
                    count => opened.extend(&buffer[..count.unwrap_or(0)]),
                },
            }
        }
        assert!(opened == plaintext);
        assert_eq!(once(writer.shutdown()), Some(()));
    }
}

#[test]
fn a_full_sink_holds_the_writer_back_and_then_wakes_it() {
    let (plaintext, (near, far)) = (message(20 * CHUNK_LEN), duplex(1000));
    let (mut writer, mut taken) = (once(key().async_writer(CONTEXT, near)).unwrap(), 0);
    while let Some(count) = once(writer.write(&plaintext[taken..])) {
        taken += count;
        assert!(taken <= 4 * CHUNK_LEN);
    }
    let rest = plaintext[taken..].to_vec();
    let opened = block_on(async {
        tokio::spawn(async move { writer.write_all(&rest).await.and(writer.shutdown().await) });
        let mut opened = vec![];
        key().async_reader(CONTEXT, far).await?.read_to_end(&mut opened).await.map(|_| opened)
    });
    assert!(opened.unwrap() == plaintext);
}

/// Initializing all spare room on each call would make `read_buf` quadratic.
#[test]
fn a_read_initializes_no_more_than_it_fills() {
    let (sealed, mut room) =
        (sealed(&message(3 * CHUNK_LEN)), vec![MaybeUninit::uninit(); 1 << 20]);
    let (mut reader, mut buffer) =
        (once(key().async_reader(CONTEXT, &*sealed)).unwrap(), ReadBuf::uninit(&mut room));
    once(std::future::poll_fn(|cx| Pin::new(&mut reader).poll_read(cx, &mut buffer))).unwrap();
    assert_eq!([buffer.filled().len(), buffer.initialized().len()], [CHUNK_LEN; 2]);
}

/// Fails in one of its calls, with the kind of error that stands for `Pending` in blocking code.
struct Faulty<T>(T, isize);

impl<T: Unpin> Faulty<T> {
    fn call(&mut self) -> io::Result<Pin<&mut T>> {
        self.1 -= 1;
        if self.1 == -1 { Err(ErrorKind::WouldBlock.into()) } else { Ok(Pin::new(&mut self.0)) }
    }
}

impl AsyncRead for Faulty<&[u8]> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.call()?.poll_read(cx, buffer)
    }
}

impl AsyncWrite for Faulty<Vec<u8>> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.call()?.poll_write(cx, &bytes[..bytes.len().min(CHUNK_LEN)])
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.call()?.poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.call()?.poll_shutdown(cx)
    }
}

#[test]
fn an_error_at_any_call_is_reported_and_never_waited_for() {
    let plaintext = message(5 * CHUNK_LEN);
    let sealed = sealed(&plaintext);
    for call in 0..15 {
        let (mut sink, mut source) = (Faulty(vec![], call), Faulty(&sealed[..], call));
        let mut opened = vec![];
        let writing = async {
            let mut writer = key().async_writer(CONTEXT, &mut sink).await?;
            writer.write_all(&plaintext).await?;
            writer.shutdown().await
        };
        let reading = async {
            key().async_reader(CONTEXT, &mut source).await?.read_to_end(&mut opened).await
        };
        let (wrote, read) = once(async { Ok((writing.await, reading.await)) }).unwrap();
        assert_eq!([wrote.is_err(), read.is_err()], [sink.1 < 0, source.1 < 0], "call {call}");
        assert!(wrote.is_err() || key().open(CONTEXT, &sink.0).unwrap() == plaintext);
        assert!(plaintext.starts_with(&opened) && (read.is_err() || opened == plaintext));
        assert!(call == 0 || sink.0.len() >= HEADER_LEN);
        assert!(call < 14 || (wrote.is_ok() && read.is_ok()), "some calls were never failed");
    }
}
