//! `stream::Writer` and `stream::Reader` against the crate `aead-stream`.

mod faults;
mod seeks;
mod segments;

use aead::Payload;
use aead::consts::U16;
use aead_batch::__internal::{SealBuffer, StreamKey};
use aead_batch::AeadBatch;
use aead_batch::stream::{Reader, Writer};
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use aes_round::__internal::{Wiped, WithBackend};
use proptest::prelude::*;
use rocca::{KeyInit, RoccaS};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

const PREFIX: [u8; 11] = *b"only once..";
const AD: &[u8] = b"header";

trait Cipher: AeadBatch<NonceSize = U16> + WithBackend + Clone {}
impl<C: AeadBatch<NonceSize = U16> + WithBackend + Clone> Cipher for C {}

/// With `whole_last`, a message that fills its segments gets no empty one after them.
fn by_aead_stream<C: Cipher>(cipher: &C, message: &[u8], len: usize, whole_last: bool) -> Vec<u8> {
    let stream = StreamBE32::from_aead(cipher.clone(), &PREFIX.into());
    let mut segments: Vec<_> = message.chunks(len).collect();
    if message.is_empty() || (message.len().is_multiple_of(len) && !whole_last) {
        segments.push(&[]);
    }
    let seal = |(i, &msg): (usize, &&[u8])| {
        stream.encrypt(i as u32, i + 1 == segments.len(), Payload { msg, aad: AD }).unwrap()
    };
    segments.iter().enumerate().flat_map(seal).collect()
}

/// A source or sink whose calls are short, interrupted or failing at random.
struct Fitful<T>(T, fastrand::Rng);

impl<T> Fitful<T> {
    fn allowance(&mut self, len: usize) -> io::Result<usize> {
        match self.1.u8(..8) {
            0 => Err(ErrorKind::Interrupted.into()),
            1 => Err(ErrorKind::WouldBlock.into()),
            2..5 => Ok(len.min(self.1.usize(1..100))),
            _ => Ok(len),
        }
    }
}

impl<T: Read> Read for Fitful<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.allowance(buffer.len())?;
        self.0.read(&mut buffer[..len])
    }
}

impl<T: Write> Write for Fitful<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.allowance(bytes.len())?;
        self.0.write(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn retry<T>(mut call: impl FnMut() -> io::Result<T>) -> T {
    loop {
        match call() {
            Ok(value) => return value,
            Err(error) => assert_eq!(error.kind(), ErrorKind::WouldBlock),
        }
    }
}

fn reader<C: Cipher, R: Read>(cipher: &C, len: usize, source: R) -> Reader<C, R> {
    Reader::new(cipher.clone(), &PREFIX.into(), AD, len, source).unwrap()
}

fn writer<C: Cipher, W: Write>(cipher: &C, len: usize, sink: W) -> Writer<C, W> {
    Writer::new(cipher.clone(), &PREFIX.into(), AD, len, sink).unwrap()
}

fn round_trip<C: Cipher>(message: &[u8], len: usize, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for backend in harness::backends() {
        let cipher = C::new(&Default::default()).with_backend(backend);
        let (expected, mut sealed) = (by_aead_stream(&cipher, message, len, false), vec![]);
        let (mut writer, mut rest) =
            (writer(&cipher, len, Fitful(&mut sealed, rng.fork())), message);
        while !rest.is_empty() {
            // What is offered after a failure differs from what was offered before it.
            let count = retry(|| writer.write(&rest[..rng.usize(1..=rest.len())]));
            rest = &rest[count..];
            if rng.u8(..5) == 0 {
                retry(|| writer.flush());
            }
        }
        retry(|| writer.try_finish());
        assert!(sealed == expected, "{backend:?}");

        for whole_last in [false, true] {
            let sealed = by_aead_stream(&cipher, message, len, whole_last);
            let (mut reader, mut opened) =
                (reader(&cipher, len, Fitful(&*sealed, rng.fork())), vec![]);
            retry(|| reader.read_to_end(&mut opened));
            assert_eq!(opened, message, "{backend:?}");
        }
    }
}

fn message(len: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| rng.u8(..)).collect()
}

fn rocca() -> RoccaS {
    RoccaS::new(&[7; 32].into())
}

proptest! {
    #![proptest_config(crate::proptest_config(24))]

    #[test]
    fn the_bytes_are_those_of_aead_stream(
        len in 1..200_usize, segments in 0..150_usize, extra in 0..2_usize, seed: u64,
    ) {
        let message = message(len * segments + extra * (seed as usize % len));
        round_trip::<RoccaS>(&message, len, seed);
        round_trip::<rocca::Rocca2023>(&message, len, seed);
        round_trip::<areion::Areion256Opp>(&message, len, seed);
        round_trip::<areion::Areion512Opp>(&message, len, seed);
    }

    #[test]
    fn seeks_behave_as_in_a_file(
        len in 1..40_usize, total in 0..4000_usize, whole_last: bool,
        steps in prop::collection::vec((0..3, -4100..4100_i64, 0..300_u64), 1..40),
    ) {
        let message = message(total - total % len * usize::from(whole_last));
        let sealed = by_aead_stream(&rocca(), &message, len, whole_last);
        let mut source = Cursor::new([b"skipped", &sealed[..]].concat());
        source.set_position(7);
        let (mut reader, mut file) = (reader(&rocca(), len, source), Cursor::new(&message));
        for (kind, offset, count) in steps {
            let (mut ours, mut expected) = (vec![], vec![]);
            (&mut reader).take(count).read_to_end(&mut ours)?;
            (&mut file).take(count).read_to_end(&mut expected)?;
            prop_assert_eq!(ours, expected);
            let start = SeekFrom::Start(offset.unsigned_abs());
            let to = [start, SeekFrom::Current(offset / 4), SeekFrom::End(offset)][kind as usize];
            prop_assert_eq!(reader.seek(to).ok(), file.seek(to).ok());
        }
    }
}

/// Large writes are sealed straight from the caller's memory, and large reads opened into it.
#[test]
fn long_segments_are_those_of_aead_stream() {
    for (seed, len) in (0..).zip([1024, 1040, 9 * 1024 + 32]) {
        let message = message(3 * 32768 + 1000 * seed as usize);
        round_trip::<RoccaS>(&message, len, seed);
        round_trip::<rocca::Rocca2023>(&message, len, seed);
        round_trip::<areion::Areion256Opp>(&message, len, seed);
        for backend in harness::backends() {
            let cipher = rocca().with_backend(backend);
            let mut writer = writer(&cipher, len, vec![]);
            writer.write_all(&message).unwrap();
            let (sealed, mut opened) = (writer.finish().unwrap(), vec![0; message.len()]);
            assert!(sealed == by_aead_stream(&cipher, &message, len, false));
            reader(&cipher, len, &*sealed).read_exact(&mut opened).unwrap();
            assert!(opened == message);
        }
    }
}

#[test]
fn damage_gives_an_error_after_authentic_bytes_only() {
    let (message, stride) = (message(70 * 3), 3 + 32);
    let assert_damaged = |bytes: &[u8], authentic: usize| {
        let (mut reader, mut opened) = (reader(&rocca(), 3, bytes), vec![]);
        for _ in 0..2 {
            assert_eq!(reader.read_to_end(&mut opened).unwrap_err().kind(), ErrorKind::InvalidData);
        }
        assert_eq!(opened, message[..message.len().min(authentic * 3)]);
    };
    for whole_last in [false, true] {
        let sealed = by_aead_stream(&rocca(), &message, 3, whole_last);
        for at in (0..sealed.len()).step_by(7) {
            let mut changed = sealed.clone();
            changed[at] ^= 1;
            assert_damaged(&changed, at / stride);
            assert_damaged(&sealed[..at], at / stride);
            for to in [SeekFrom::End(0), SeekFrom::Start(1 << 40)] {
                let mut reader = reader(&rocca(), 3, Cursor::new(&sealed[..at]));
                let outcome = reader.seek(to).and_then(|_| reader.read(&mut [0]));
                assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidData);
            }
        }
        let mut reordered = sealed.clone();
        reordered[5 * stride..7 * stride].rotate_left(stride);
        assert_damaged(&reordered, 5);
        assert_damaged(&[&sealed[..], &[0]].concat(), 70);
        assert_damaged(&sealed.repeat(2), 70);
    }
}

#[test]
fn a_dropped_writer_leaves_a_truncated_stream() {
    let mut sealed = vec![];
    let mut unfinished = writer(&rocca(), 4, &mut sealed);
    unfinished.write_all(b"two segments").and_then(|()| unfinished.flush()).unwrap();
    drop(unfinished);
    assert_eq!(sealed.len(), 3 * (4 + 32));
    assert!(reader(&rocca(), 4, &*sealed).read_to_end(&mut vec![]).is_err());
}

#[test]
fn lengths_past_the_limits_are_refused() {
    for len in [0, (16 << 20) + 1, usize::MAX] {
        let writer = Writer::new(rocca(), &PREFIX.into(), AD, len, io::sink());
        assert_eq!(writer.unwrap_err().kind(), ErrorKind::InvalidInput);
        let reader = Reader::new(rocca(), &PREFIX.into(), AD, len, io::empty());
        assert_eq!(reader.unwrap_err().kind(), ErrorKind::InvalidInput);
    }

    let key = StreamKey::of_stream(rocca(), &PREFIX, AD.into(), 4).unwrap();
    let mut buffer = SealBuffer::new(Wiped::new(key).into(), &[]);
    buffer.skip_to(u32::MAX - 1);
    // Going back would repeat nonces.
    buffer.skip_to(0);
    let mut writer = buffer.writer(vec![]);
    assert_eq!(writer.write(b"8 bytes.").unwrap_err().kind(), ErrorKind::InvalidInput);
    writer.write_all(b"7 bytes").unwrap();
    assert_eq!(writer.write(b"1").unwrap_err().kind(), ErrorKind::InvalidInput);
    let stream = StreamBE32::from_aead(rocca(), &PREFIX.into());
    let last = stream.encrypt(u32::MAX, true, Payload { msg: b"tes", aad: AD }).unwrap();
    assert_eq!(writer.finish().unwrap()[4 + 32..], last);
}
