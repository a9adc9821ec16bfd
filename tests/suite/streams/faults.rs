//! Sources and sinks that fail or panic, and damage in a large read.

use super::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Works in small pieces, and fails or panics in one of its calls.
struct Faulty {
    inner: Cursor<Vec<u8>>,
    calls_left: isize,
    panics: bool,
}

impl Faulty {
    fn each(bytes: &[u8]) -> impl Iterator<Item = Self> {
        (0..80).map(|i| Self {
            inner: Cursor::new(bytes.into()),
            calls_left: i / 2,
            panics: i % 2 == 1,
        })
    }

    fn call(&mut self) -> io::Result<&mut Cursor<Vec<u8>>> {
        self.calls_left -= 1;
        match self.calls_left {
            -1 if self.panics => resume_unwind(Box::new(())),
            -1 => Err(ErrorKind::WouldBlock.into()),
            _ => Ok(&mut self.inner),
        }
    }
}

impl Read for Faulty {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call()?.take(30).read(buffer)
    }
}

impl Write for Faulty {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call()?.write(&bytes[..bytes.len().min(30)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call()?.flush()
    }
}

impl Seek for Faulty {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.call()?.seek(to)
    }
}

fn attempt<T>(call: impl FnOnce() -> io::Result<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()?.ok()
}

#[test]
fn a_writer_goes_on_after_would_block_and_never_after_a_panic() {
    for (sink, len) in
        [1, 95].into_iter().flat_map(|len| Faulty::each(&[]).map(move |sink| (sink, len)))
    {
        let mut writer = writer(&rocca(), 10, sink);
        writer.write_all(&message(len)).unwrap();
        attempt(|| writer.flush());
        let has_finished = attempt(|| writer.try_finish()).is_some();
        if writer.get_ref().panics && writer.get_ref().calls_left < 0 {
            assert!(!has_finished && writer.write(b"late").is_err() && writer.flush().is_err());
            assert!(writer.try_finish().is_err());
            assert_eq!(writer.get_ref().calls_left, -1, "the sink was called again");
            continue;
        } else if !has_finished {
            assert_eq!(writer.write(b"late").unwrap_err().kind(), ErrorKind::InvalidInput);
            writer.flush().and_then(|()| writer.try_finish()).unwrap();
        }
        // Any further call of the sink would fail.
        writer.get_mut().calls_left = 0;
        writer.try_finish().unwrap();
        assert_eq!(writer.write(b"late").unwrap_err().kind(), ErrorKind::InvalidInput);
        let sealed = writer.finish().unwrap().inner.into_inner();
        assert_eq!(sealed, by_aead_stream(&rocca(), &message(len), 10, false));
    }
}

#[test]
fn a_reader_tells_no_lie_after_any_fault() {
    let message = message(95);
    let sealed = by_aead_stream(&rocca(), &message, 10, false);
    for (to, target) in
        [(SeekFrom::End(-50), 45), (SeekFrom::Start(71), 71), (SeekFrom::Start(200), 200)]
    {
        for source in Faulty::each(&sealed) {
            let mut reader = reader(&rocca(), 10, source);
            let before = attempt(|| reader.read(&mut [0; 3])).unwrap_or(0);
            let at = attempt(|| reader.seek(to)).map_or(before, |_| target);
            assert_eq!(reader.stream_position().unwrap(), at as u64);

            let (mut rest, expected) = (vec![], message.get(at..).unwrap_or_default());
            if attempt(|| reader.read_to_end(&mut rest)).is_none() {
                reader.seek(SeekFrom::Start((at + rest.len()) as u64)).unwrap();
                reader.read_to_end(&mut rest).unwrap();
            }
            assert_eq!(rest, expected);
        }
    }
}

#[test]
fn a_large_read_keeps_only_the_bytes_before_the_damage() {
    let sealed = by_aead_stream(&rocca(), &[7; 100 * 50], 50, false);
    for damaged in [0, 1, 17, 63, 64, 99] {
        let mut changed = sealed.clone();
        changed[damaged * (50 + 32) + 5] ^= 1;
        let (mut reader, mut output) = (reader(&rocca(), 50, &*changed), [0; 100 * 50]);
        assert_eq!(reader.read_exact(&mut output).unwrap_err().kind(), ErrorKind::InvalidData);
        let (authentic, rest) = output.split_at(damaged * 50);
        assert!(authentic.iter().all(|&byte| byte == 7) && rest.iter().all(|&byte| byte == 0));
        assert_eq!(reader.read(&mut output).unwrap_err().kind(), ErrorKind::InvalidData);
    }
}
