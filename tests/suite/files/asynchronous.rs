//! Files under tokio: dropped futures, back pressure, seeks and tasks.

mod faults;

use super::{CHUNK_LEN, CONTEXT, Error, HEADER_LEN, block_on, cause, key, message, sealed};
use std::io::{self, ErrorKind, SeekFrom};
use std::mem::MaybeUninit;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use tokio::io::{
    AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncSeekExt, AsyncWrite, AsyncWriteExt, ReadBuf,
    duplex,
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
    let (plaintext, (near, far)) = (message(40 * CHUNK_LEN), duplex(1000));
    let (mut writer, mut taken) = (once(key().async_writer(CONTEXT, near)).unwrap(), 0);
    while let Some(count) = once(writer.write(&plaintext[taken..])) {
        taken += count;
        assert!(taken <= 16 * CHUNK_LEN);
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

/// Reads to the end with futures that are polled once, while `feed` gives its source a little at a time.
fn read_fitfully(
    mut reader: impl tokio::io::AsyncBufRead + Unpin,
    mut feed: impl FnMut(),
) -> Vec<u8> {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), vec![]);
    loop {
        let mut buffer = vec![0; rng.usize(1..3 * CHUNK_LEN)];
        match rng.u8(..3) {
            0 => feed(),
            1 => _ = once(reader.fill_buf()),
            _ => match once(reader.read(&mut buffer)) {
                Some(0) => return read,
                count => read.extend(&buffer[..count.unwrap_or(0)]),
            },
        }
    }
}

/// A source of `bytes`, and the function that feeds it.
fn trickle(mut bytes: &[u8]) -> (impl AsyncRead + Unpin + use<>, impl FnMut()) {
    let (mut near, far) = duplex(5000);
    (far, move || match bytes {
        [] => _ = once(near.shutdown()),
        _ => bytes = &bytes[once(near.write(bytes)).unwrap_or(0)..],
    })
}

#[test]
fn dropped_reads_of_a_ciphertext_or_a_range_lose_and_repeat_nothing() {
    for len in [9, 4 * CHUNK_LEN, 5 * CHUNK_LEN + 1] {
        let plaintext = message(len);
        let (source, feed) = trickle(&plaintext);
        let sealed = read_fitfully(key().async_ciphertext(CONTEXT, source).unwrap(), feed);
        let (header, body) = sealed.split_first_chunk().unwrap();
        let opener = key().opener(CONTEXT, header, sealed.len() as u64).unwrap();
        let (source, feed) = trickle(body);
        assert!(read_fitfully(opener.async_reader(5..u64::MAX, source), feed) == plaintext[5..]);
    }
}

#[test]
fn dropped_writes_into_a_lent_sink_lose_and_repeat_nothing() {
    let (plaintext, (near, mut far), mut sealed) = (message(40 * CHUNK_LEN), duplex(5000), vec![]);
    let (key, mut rest) = (key(), &plaintext[..]);
    let writing = key.async_encrypt_with(CONTEXT, near, async |mut sink| {
        while !rest.is_empty() {
            rest = &rest[once(sink.write(rest)).unwrap_or(0)..];
            tokio::task::yield_now().await;
        }
        sink.shutdown().await
    });
    block_on(async { tokio::try_join!(writing, far.read_to_end(&mut sealed)) }).unwrap();
    assert!(key.open(CONTEXT, &sealed).unwrap() == plaintext);
}

#[test]
fn a_task_may_borrow_its_sink_and_its_data() {
    let task = async {
        let (key, data, mut sealed, mut opened) = (key(), message(100), vec![], vec![]);
        key.async_encrypt(CONTEXT, &*data, &mut sealed).await?;
        key.async_decrypt(CONTEXT, &*sealed, &mut opened).await?;
        sealed.clear();
        key.async_encrypt_with(CONTEXT, &mut sealed, async |mut sink| {
            sink.write_all(&opened).await?;
            sink.shutdown().await
        })
        .await?;
        io::Result::Ok(key.open(CONTEXT, &sealed)?)
    };
    assert_eq!(block_on(async { tokio::spawn(task).await }).unwrap().unwrap(), message(100));
}

/// A reader of a real file, whose every read and seek is pending at first.
async fn on_disk(sealed: &[u8]) -> rocca::file::AsyncReader<tokio::fs::File> {
    let mut file = tokio::fs::File::from_std(tempfile::tempfile().unwrap());
    file.write_all(&[b"skipped", sealed].concat()).await.unwrap();
    file.seek(SeekFrom::Start(7)).await.unwrap();
    key().async_reader(CONTEXT, file).await.unwrap()
}

#[tokio::test]
async fn seeks_behave_as_in_a_plain_file() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in [0, 3 * CHUNK_LEN, 3 * CHUNK_LEN + 9] {
        let plaintext = message(len);
        let (mut reader, mut plain) =
            (on_disk(&sealed(&plaintext)).await, io::Cursor::new(&plaintext));
        for _ in 0..100 {
            let offset = rng.i64(-4..=4) * CHUNK_LEN as i64 + rng.i64(-1..=1);
            let start = SeekFrom::Start(offset.unsigned_abs());
            let to = [start, SeekFrom::Current(offset), SeekFrom::End(offset)][rng.usize(..3)];
            // A read that is dropped leaves the file busy.
            once(reader.fill_buf());
            match plain.seek(to).await {
                Ok(_) if rng.bool() => _ = once(reader.seek(to)),
                expected => assert_eq!(reader.seek(to).await.ok(), expected.ok()),
            }
            let (mut ours, mut expected, count) =
                (vec![], vec![], rng.u64(1..2 * CHUNK_LEN as u64));
            (&mut reader).take(count).read_to_end(&mut ours).await.unwrap();
            (&mut plain).take(count).read_to_end(&mut expected).await.unwrap();
            assert!(ours == expected);
        }
    }
}

#[tokio::test]
async fn a_seek_to_a_missing_end_fails_and_moves_nothing() {
    let plaintext = message(2 * CHUNK_LEN);
    let sealed = sealed(&plaintext);
    let mut reader = on_disk(&sealed[..sealed.len() - 32]).await;
    assert_eq!(cause(reader.seek(SeekFrom::End(0)).await.unwrap_err()), Error::Damaged);
    assert_eq!(reader.read_u8().await.unwrap(), plaintext[0]);
}
