//! Sources, sinks and generators that fail.

use super::*;
use rocca::aead::Generate;
use std::io::BufWriter;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// Works in pieces, and fails in one of its calls.
struct Faulty<T> {
    inner: T,
    calls_left: isize,
    kind: ErrorKind,
}

impl<T> Faulty<T> {
    fn call(&mut self, len: usize) -> io::Result<usize> {
        self.calls_left -= 1;
        if self.calls_left == -1 { Err(self.kind.into()) } else { Ok(len.min(9000)) }
    }
}

impl<T: Read> Read for Faulty<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.call(buffer.len())?;
        self.inner.read(&mut buffer[..len])
    }
}

impl<T: Write> Write for Faulty<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.call(bytes.len())?;
        self.inner.write(&bytes[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.kind == ErrorKind::Interrupted { Ok(()) } else { self.call(0).map(drop) }
    }
}

/// Fails each call in turn. `run` must report that very error, and get past an interruption.
fn at_every_call<T: Clone>(inner: T, run: impl Fn(&mut Faulty<T>) -> io::Result<()>) {
    // The second kind could be mistaken for the end of a file.
    for kind in [ErrorKind::StorageFull, ErrorKind::UnexpectedEof, ErrorKind::Interrupted] {
        for call in 0.. {
            let mut faulty = Faulty { inner: inner.clone(), calls_left: call, kind };
            let (outcome, has_failed) = (run(&mut faulty), faulty.calls_left < 0);
            let expected = Some(kind).filter(|_| has_failed && kind != ErrorKind::Interrupted);
            assert_eq!(outcome.err().map(|error| error.kind()), expected, "call {call}");
            if !has_failed {
                assert!(call > 5);
                break;
            }
        }
    }
}

#[test]
fn a_failed_source_leaves_no_whole_file() {
    let plaintext = message(4 * CHUNK_LEN);
    at_every_call(&plaintext[..], |source| {
        let mut sealed = vec![];
        let outcome = key().encrypt(CONTEXT, source, &mut sealed);
        assert!(key().open(CONTEXT, &sealed).ok() == outcome.is_ok().then(|| plaintext.clone()));
        outcome.map(drop)
    });
    at_every_call(&sealed(&plaintext)[..], |source| {
        let mut opened = vec![];
        let outcome = key().decrypt(CONTEXT, source, &mut opened);
        assert!(plaintext.starts_with(&opened) && (outcome.is_err() || opened == plaintext));
        outcome.map(drop)
    });
    let sealed = sealed(&plaintext);
    let (header, body) = sealed.split_first_chunk().unwrap();
    let opener = key().opener(CONTEXT, header, sealed.len() as u64).unwrap();
    at_every_call(body, |source| {
        let mut opened = vec![];
        let outcome = opener.reader(5..u64::MAX, source).read_to_end(&mut opened);
        assert!(
            plaintext[5..].starts_with(&opened) && (outcome.is_err() || opened == plaintext[5..])
        );
        outcome.map(drop)
    });
}

#[test]
fn an_error_of_the_source_of_a_ciphertext_is_final() {
    let plaintext = message(4 * CHUNK_LEN);
    at_every_call(&plaintext[..], |source| {
        let (mut ciphertext, mut sealed) = (key().ciphertext(CONTEXT, source)?, vec![]);
        let [first, second] = [(); 2].map(|()| ciphertext.read_to_end(&mut sealed).map(drop));
        assert_eq!(
            first.as_ref().map_err(io::Error::kind),
            second.as_ref().map_err(io::Error::kind)
        );
        assert!(key().open(CONTEXT, &sealed).ok() == first.is_ok().then(|| plaintext.clone()));
        first
    });
}

/// Panics in its second call, and works otherwise.
struct Panicky<T>(T, u32);

impl<T> Panicky<T> {
    fn call(&mut self) -> &mut T {
        self.1 += 1;
        if self.1 == 2 { resume_unwind(Box::new(())) } else { &mut self.0 }
    }
}

impl<T: Read> Read for Panicky<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call().read(buffer)
    }
}

impl<T: Write> Write for Panicky<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_panic_that_is_caught_is_final() {
    let (plaintext, mut sealed) = (message(50 * CHUNK_LEN), vec![]);
    let outcome = key().encrypt_with(CONTEXT, Panicky(&mut sealed, 0), |sink| {
        catch_unwind(AssertUnwindSafe(|| sink.write_all(&plaintext))).unwrap_err();
        io::Result::Ok(())
    });
    assert!(outcome.unwrap_err().to_string().contains("panicked"));
    assert_eq!(key().open(CONTEXT, &sealed), Err(Error::Damaged));

    let mut ciphertext = key().ciphertext(CONTEXT, Panicky(&*plaintext, 0)).unwrap();
    catch_unwind(AssertUnwindSafe(|| ciphertext.read_to_end(&mut vec![]))).unwrap_err();
    assert!(ciphertext.read(&mut [0]).is_err());
}

#[test]
fn a_writer_never_goes_on_after_an_error() {
    let plaintext = message(4 * CHUNK_LEN);
    at_every_call(vec![], |sink| {
        let mut writer = key().writer(CONTEXT, sink)?;
        let outcome = writer.write_all(&plaintext).and_then(|()| writer.try_finish());
        if let Err(error) = &outcome {
            let later = [writer.write(b"more").map(drop), writer.flush(), writer.try_finish()];
            assert_eq!(later.map(|outcome| outcome.unwrap_err().kind()), [error.kind(); 3]);
            assert_eq!(writer.get_ref().calls_left, -1, "the sink was called again");
        }
        outcome
    });
}

#[test]
fn a_failed_sink_is_reported_even_if_its_error_is_swallowed() {
    let plaintext = message(21 * CHUNK_LEN);
    let (sealed, plaintext) = (sealed(&plaintext), &plaintext[..]);
    let whole_or_nothing = |outcome: io::Result<()>, sink: &Faulty<Vec<u8>>| {
        match key().open(CONTEXT, &sink.inner) {
            Ok(opened) => assert!(opened == plaintext),
            Err(error) => assert!(error == Error::Damaged && outcome.is_err()),
        }
        outcome
    };
    at_every_call(vec![], |sink| {
        whole_or_nothing(key().encrypt(CONTEXT, plaintext, &mut *sink).map(drop), sink)
    });
    at_every_call(vec![], |sink| {
        // All of it is written when the `BufWriter` is dropped.
        let outcome = key().encrypt_with(CONTEXT, &mut *sink, |writer| {
            BufWriter::with_capacity(1 << 20, writer).write_all(plaintext)
        });
        whole_or_nothing(outcome, sink)
    });
    at_every_call(vec![], |sink| key().decrypt(CONTEXT, &*sealed, sink).map(drop));
}

#[test]
fn a_file_that_is_given_up_does_not_open() {
    for len in [0, 5, 4 * CHUNK_LEN] {
        let (mut refused, mut dropped) = (vec![], vec![]);
        let fill =
            |writer: &mut dyn Write| writer.write_all(&message(len)).and_then(|()| writer.flush());
        let outcome = key().encrypt_with(CONTEXT, &mut refused, |writer| {
            fill(writer).and(Err::<(), _>(ErrorKind::NotFound.into()))
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::NotFound);
        fill(&mut key().writer(CONTEXT, &mut dropped).unwrap()).unwrap();
        assert_eq!(
            [refused, dropped].map(|file| key().open(CONTEXT, &file).unwrap_err()),
            [Error::Damaged; 2]
        );
    }
}

#[test]
fn a_failed_generator_is_an_error() {
    for len in 0..24 {
        let outcome = key().sealer_with_rng(CONTEXT, &mut Replay(&[7; 24][..len]));
        assert_eq!(outcome.unwrap_err(), Error::NoRandomness);
    }
    assert_eq!(io::Error::from(Error::NoRandomness).kind(), ErrorKind::Other);
    assert!(FileKey::try_generate_from_rng(&mut Replay(&[7; 31])).is_err());
    assert_eq!(FileKey::try_generate_from_rng(&mut Replay(&[7; 32])).unwrap().as_bytes(), &[7; 32]);
}
