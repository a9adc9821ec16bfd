//! Reads and seeks in a damaged stream, which may give only the bytes that were written.
//! `Segments` must agree with `Writer`, and with `Reader` on whether the stream is whole.
#![no_main]

use rocca::stream::{Error, Reader, Segments, Writer};
use rocca::{KeyInit, RoccaS};
use std::io::{Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

type Input = (u8, u16, Vec<(u8, u16, u16)>, Vec<(u8, i16)>);

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (len, total, edits, steps) = input;
    let (cipher, prefix) = (RoccaS::new(&[7; 32].into()), &[1; 11].into());
    let (len, message): (_, Vec<_>) =
        (usize::from(len) + 1, (0..total % 2000).map(|i| (i % 251) as u8).collect());
    let mut writer = Writer::new(cipher.clone(), prefix, b"", len, vec![]).unwrap();
    writer.write_all(&message).unwrap();
    let sealed = writer.finish().unwrap();

    let segments = Segments::new(cipher.clone(), prefix, b"", len).unwrap();
    let mut bytes = vec![0; segments.sealed_len(message.len() as u64).unwrap() as usize];
    segments.seal(0, true, &message, &mut bytes).unwrap();
    assert_eq!(bytes, sealed);
    for &(kind, a, b) in edits.iter().take(3) {
        let (a, b) = (usize::from(a) % (bytes.len() + 1), usize::from(b) % sealed.len());
        match kind % 3 {
            0 => bytes.truncate(a),
            1 => bytes.get_mut(a).into_iter().for_each(|byte| *byte ^= kind),
            _ => drop(bytes.splice(a..a, sealed[b..].iter().copied().take(len + 32))),
        }
    }
    let (mut read, mut opened) = (vec![], vec![0; bytes.len()]);
    let whole =
        Reader::new(cipher.clone(), prefix, b"", len, &*bytes).unwrap().read_to_end(&mut read);
    match segments.open(0, true, &bytes, &mut opened) {
        Ok(count) => assert!(whole.is_ok() && opened[..count] == read && read == message),
        Err(error) => {
            assert!(whole.is_err() && error == Error::Damaged && opened.iter().all(|&b| b == 0))
        }
    }
    let count = read.len() / len;
    assert_eq!(segments.open(0, false, &bytes[..count * (len + 32)], &mut opened), Ok(count * len));

    let mut reader = Reader::new(cipher, prefix, b"", len, Cursor::new(&bytes)).unwrap();
    for (kind, offset) in steps {
        let (at, mut buffer) = (reader.stream_position().unwrap() as usize, [0; 300]);
        let outcome = match kind % 4 {
            0 => reader.seek(SeekFrom::Start(offset.unsigned_abs().into())).map(drop),
            1 => reader.seek(SeekFrom::Current(offset.into())).map(drop),
            2 => reader.seek(SeekFrom::End(0)).map(|end| assert_eq!(end, message.len() as u64)),
            _ => reader.read(&mut buffer).map(|count| match count {
                0 => assert!(at >= message.len()),
                _ => assert_eq!(buffer[..count], message[at..at + count]),
            }),
        };
        assert!(bytes != sealed || !outcome.is_err_and(|e| e.kind() == ErrorKind::InvalidData));
    }
});
