//! Complete reads, ranges and seeks in a damaged file, which may give only the bytes that were sealed.
#![no_main]

use rocca::file::{Error, FileKey};
use std::io::{Cursor, Read, Seek, SeekFrom};

/// Chunks, and a few bytes more or less. Plain numbers would seldom hit the end of a chunk.
type Place = (u8, i8);
type Input = (Place, Vec<(u8, Place, Place)>, Vec<(Place, Place)>);

fn at((chunks, offset): Place, stride: usize) -> usize {
    (usize::from(chunks % 5) * stride).saturating_add_signed(offset.into())
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (len, edits, ranges) = input;
    let key = FileKey::from_bytes(&[7; 32]);
    let message: Vec<_> = (0..at(len, 16384)).map(|i| (i % 251) as u8).collect();
    let sealer = key.sealer_with_rng(b"", &mut harness::Replay(&[1; 24])).unwrap();
    let (header, part) = (*sealer.header(), sealer.last_part(message.len()).unwrap());
    let mut sealed = [&header[..], &vec![0; part.sealed_len()]].concat();
    part.seal(&message, &mut sealed[56..]).unwrap();

    let mut bytes = sealed.clone();
    for &(kind, a, b) in edits.iter().take(3) {
        let (a, b) = (at(a, 16416).min(bytes.len()), at(b, 16416).min(sealed.len()));
        match kind % 3 {
            0 => bytes.truncate(a),
            1 => bytes.get_mut(a).into_iter().for_each(|byte| *byte ^= kind),
            _ => drop(bytes.splice(a..a, sealed[b..].iter().copied().take(16416))),
        }
    }
    let (is_intact, mut read) = (bytes == sealed, vec![]);
    assert!(key.open(b"", &bytes).ok() == is_intact.then(|| message.clone()));
    assert_eq!(key.decrypt(b"", &*bytes, &mut read).is_ok(), is_intact);
    assert!(message.starts_with(&read));

    let Ok(mut reader) = key.reader(b"", Cursor::new(&bytes)) else { return };
    let opener = key.opener(b"", &header, bytes.len() as u64);
    for (start, end) in ranges.into_iter().take(8).map(|(a, b)| (at(a, 16384), at(b, 16384))) {
        let expected = message.get(start.min(message.len())..end.min(message.len()));
        let (expected, range) = (expected.unwrap_or_default(), start as u64..end as u64);
        read.clear();
        let outcome = reader.seek(SeekFrom::Start(range.start)).and_then(|_| {
            reader.by_ref().take(range.end.saturating_sub(range.start)).read_to_end(&mut read)
        });
        assert!(if outcome.is_ok() {
            read == expected
        } else {
            !is_intact && expected.starts_with(&read)
        });

        let Ok(opener) = &opener else { continue };
        let (wanted, mut output) = (opener.sealed_range(range.clone()), vec![0; bytes.len()]);
        let fetched = &bytes[wanted.start as usize..wanted.end as usize];
        let in_place =
            opener.open_in_place(range.clone(), &mut fetched.to_vec()).map(|it| it.to_vec());
        let len = opener.open(range.clone(), fetched, &mut output);
        assert!(in_place == len.map(|len| output[..len].to_vec()));
        read.clear();
        let outcome = opener.reader(range.clone(), fetched).read_to_end(&mut read);
        assert!(if outcome.is_ok() {
            read == expected
        } else {
            !is_intact && expected.starts_with(&read)
        });
        match opener.open(range, fetched, &mut output) {
            Ok(count) => assert!(output[..count] == *expected),
            Err(error) => {
                assert!(!is_intact && error == Error::Damaged && output.iter().all(|&b| b == 0))
            }
        }
    }
});
