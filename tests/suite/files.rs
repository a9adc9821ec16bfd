//! `rocca::file`: every way of sealing against the model, and against every way of opening.

mod asynchronous;
mod faults;
mod keys;
mod promises;
mod ranges;
mod ways;

use harness::Replay;
use hex_literal::hex;
use rocca::file::{self, CHUNK_LEN, Error, FileKey, HEADER_LEN};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use ways::{OPENS, SEALS};

const CONTEXT: &[u8] = b"context";
const STRIDE: usize = CHUNK_LEN + 32;

fn key() -> FileKey {
    FileKey::from_bytes(&std::array::from_fn(|i| i as u8))
}

fn message(len: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| rng.u8(1..)).collect()
}

fn sealed(plaintext: &[u8]) -> Vec<u8> {
    key().seal(CONTEXT, plaintext).unwrap()
}

fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
}

/// Our error inside an error of I/O.
fn cause(error: io::Error) -> Error {
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    error.downcast().unwrap()
}

#[test]
fn the_check_value_is_that_of_the_format() {
    let salt: [u8; 24] = std::array::from_fn(|i| 0x20 + i as u8);
    let commitment = hex!("5d1c38a471a82bdc2adabd807c57e94f95aa84e95cbb7b27193e69ab1fa8f8b7");
    let chunk =
        hex!("960730b7628acc6d5546067ec8bf0054837fe2ccf6edf89ac8362f3d90c64c7c0cbe531bc6aa1e");
    let expected = [&salt[..], &commitment, &chunk].concat();
    assert_eq!(reference::file::seal(key().as_bytes(), &salt, CONTEXT, b"message"), expected);

    let (sealer, mut body) = (key().sealer_with_rng(CONTEXT, &mut Replay(&salt)).unwrap(), [0; 39]);
    assert_eq!(sealer.header(), &expected[..HEADER_LEN]);
    assert_eq!(sealer.last_part(7).unwrap().seal(b"message", &mut body), Ok(39));
    assert_eq!(body, chunk);
    assert_eq!(key().open(CONTEXT, &expected).unwrap(), b"message");
}

fn assert_every_way_opens(sealed: &[u8], plaintext: &[u8]) {
    for (j, open) in OPENS.iter().enumerate() {
        let mut opened = vec![];
        open(sealed, &mut opened).unwrap();
        assert!(opened == plaintext, "way {j} out, {} bytes", plaintext.len());
    }
}

#[test]
fn a_length_that_no_file_has_gives_no_plaintext_len() {
    for body in [0, 31, STRIDE, STRIDE + 31] {
        assert_eq!(file::plaintext_len((HEADER_LEN + body) as u64), None);
    }
    assert_eq!([0, 55, u64::MAX].map(file::plaintext_len), [None; 3]);
}

#[test]
fn every_way_in_meets_every_way_out() {
    let around =
        |chunks: usize| [chunks * CHUNK_LEN - 1, chunks * CHUNK_LEN, chunks * CHUNK_LEN + 1];
    let mut salts = std::collections::HashSet::new();
    for len in [[0, 1, 32], around(1), around(2), around(4)].concat() {
        let plaintext = message(len);
        for (i, seal) in SEALS.iter().enumerate() {
            let mut sealed = vec![];
            seal(&plaintext, &mut sealed).unwrap();
            let expected =
                reference::file::seal(key().as_bytes(), &sealed[..24], CONTEXT, &plaintext);
            assert!(sealed == expected, "way {i} in, {len} bytes");
            assert_eq!(file::sealed_len(len as u64), Some(sealed.len() as u64));
            assert_eq!(file::plaintext_len(sealed.len() as u64), Some(len as u64));
            assert!(salts.insert(sealed[..24].to_vec()));
            assert_every_way_opens(&sealed, &plaintext);
        }
    }
}

#[test]
fn no_way_out_takes_a_changed_file() {
    for len in [0, 2 * CHUNK_LEN, 3 * CHUNK_LEN + 5] {
        let plaintext = message(len);
        let (good, other) = (sealed(&plaintext), sealed(&plaintext));
        let assert_refused = |bytes: &[u8], expected: Error| {
            // No plaintext may come from the chunk of the first wrong byte, or from a later one.
            let same = bytes.iter().zip(&good).take_while(|(a, b)| a == b).count();
            let authentic = (same.saturating_sub(HEADER_LEN) / STRIDE * CHUNK_LEN).min(len);
            for (j, open) in OPENS.iter().enumerate() {
                let mut opened = vec![];
                assert_eq!(cause(open(bytes, &mut opened).unwrap_err()), expected, "way {j} out");
                assert!(plaintext[..authentic].starts_with(&opened), "way {j} out");
            }
        };
        let starts = || (HEADER_LEN..good.len()).step_by(STRIDE);
        let cuts = starts().flat_map(|at| [at - 1, at, at + 1, at + 31, at + 32, at + 33]);
        for at in cuts.chain([0, 24, good.len() - 1]).filter(|&at| at < good.len()) {
            assert_refused(&good[..at], Error::Damaged);
            let mut changed = good.clone();
            changed[at] ^= 1;
            assert_refused(
                &changed,
                if at < HEADER_LEN { Error::WrongKey } else { Error::Damaged },
            );
        }
        for more in [&[0][..], &[0; 32], &[0; STRIDE], &good[good.len() - 32..], &good] {
            assert_refused(&[&good, more].concat(), Error::Damaged);
        }
        for at in starts() {
            assert_refused(&[&good[..at], &other[at..]].concat(), Error::Damaged);
        }
        if len > 0 {
            let (mut reordered, mut shortened) = (good.clone(), good.clone());
            reordered[HEADER_LEN..][..2 * STRIDE].rotate_left(STRIDE);
            shortened.drain(HEADER_LEN + STRIDE..HEADER_LEN + 2 * STRIDE);
            assert_refused(&reordered, Error::Damaged);
            assert_refused(&shortened, Error::Damaged);
        }
        assert_refused(&key().seal(b"another", &plaintext).unwrap(), Error::WrongKey);
        assert_refused(
            &FileKey::from_bytes(&[1; 32]).seal(CONTEXT, &plaintext).unwrap(),
            Error::WrongKey,
        );
    }
}

#[test]
fn parts_cover_the_file_whatever_its_length() {
    for (len, part_len, expected) in [
        (0, 65_536, &[0][..]),
        (100_000, 65_536, &[65_536, 34_464]),
        (131_072, 70_000, &[65_536, 65_536]),
        (16_385, 1, &[16_384, 1]),
        (100_000, usize::MAX, &[100_000]),
    ] {
        let (plaintext, mut sealed, mut at) = (message(len), vec![], 0);
        let parts = key().sealer(CONTEXT).unwrap().parts(len as u64, part_len).unwrap();
        assert_eq!(parts.len(), expected.len());
        for (part, len) in parts.zip(expected) {
            let (start, mut output) = (sealed.len() as u64, vec![0; part.sealed_len()]);
            assert_eq!(part.range(), at as u64..(at + len) as u64);
            assert_eq!(part.sealed_range(), start..start + output.len() as u64);
            assert_eq!(part.seal(&plaintext[at..at + len], &mut output), Ok(output.len()));
            sealed.extend(output);
            at += len;
        }
        assert_every_way_opens(&sealed, &plaintext);
    }
    assert_eq!(key().sealer(CONTEXT).unwrap().parts(1 << 46, 0).unwrap_err(), Error::TooLong);
    // Starting again from the first chunk would repeat its nonce.
    let mut sealer = key().sealer(CONTEXT).unwrap();
    drop(sealer.part(CHUNK_LEN));
    assert_eq!(sealer.parts(1 << 20, 0).unwrap_err(), Error::WrongPartLen);
}

#[test]
fn a_part_takes_only_its_own_length() {
    fn moves_between_threads<T: Send + 'static>(value: T) -> T {
        value
    }
    let (mut sealer, output) = (key().sealer(CONTEXT).unwrap(), &mut vec![9; 3 * STRIDE]);
    assert_eq!(sealer.part(CHUNK_LEN + 1).unwrap_err(), Error::PartialSegment);
    assert_eq!(sealer.part(0).unwrap().seal(&[], &mut []), Ok(0));
    let mut part = || moves_between_threads(sealer.part(CHUNK_LEN).unwrap());
    for len in [0, CHUNK_LEN - 1, 2 * CHUNK_LEN] {
        assert_eq!(part().seal(&vec![1; len], output), Err(Error::WrongPartLen));
    }
    assert_eq!(part().seal(&[1; CHUNK_LEN], &mut output[..STRIDE - 1]), Err(Error::ShortOutput));
    assert!(output.iter().all(|&byte| byte == 9));
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_file_ends_where_its_nonces_do() {
    const LIMIT: usize = CHUNK_LEN << 32;
    let longest = HEADER_LEN as u64 + ((STRIDE as u64) << 32) - 1;
    let lengths = [LIMIT - 1, LIMIT, usize::MAX].map(|len| file::sealed_len(len as u64));
    assert_eq!(lengths, [Some(longest), None, None]);
    assert_eq!(key().sealer(CONTEXT).unwrap().last_part(LIMIT).unwrap_err(), Error::TooLong);

    let mut sealer = key().sealer(CONTEXT).unwrap();
    let header = *sealer.header();
    assert_eq!(sealer.part(LIMIT).unwrap_err(), Error::TooLong);
    assert_eq!(sealer.part(LIMIT - CHUNK_LEN).unwrap().sealed_len(), (STRIDE << 32) - STRIDE);
    assert_eq!(sealer.part(CHUNK_LEN).unwrap_err(), Error::TooLong);
    let (mut last, mut opened) = ([0; STRIDE - 1], [0; 3]);
    sealer.last_part(CHUNK_LEN - 1).unwrap().seal(&[7; CHUNK_LEN - 1], &mut last).unwrap();
    let opener = key().opener(CONTEXT, &header, longest).unwrap();
    assert_eq!(opener.open(LIMIT as u64 - 4..u64::MAX, &last, &mut opened), Ok(3));
    assert_eq!(opened, [7; 3]);
    for len in [0, longest + 1, longest + 33, u64::MAX] {
        assert_eq!(key().opener(CONTEXT, &header, len).unwrap_err(), Error::Damaged);
    }
}

mod slow {
    use super::*;
    use allocation_counter::measure;

    /// These lengths are too long for the model, which has checked `open` on the shorter ones.
    #[test]
    fn every_way_in_meets_every_way_out_around_a_burst() {
        for len in [16, 32].map(|n| n * CHUNK_LEN).into_iter().flat_map(|n| [n - 600, n, n + 1]) {
            let plaintext = message(len);
            for seal in SEALS {
                let mut sealed = vec![];
                seal(&plaintext, &mut sealed).unwrap();
                assert_every_way_opens(&sealed, &plaintext);
            }
        }
    }

    #[test]
    fn no_way_out_takes_damage_after_a_burst() {
        let (good, end) = (sealed(&message(17 * CHUNK_LEN)), HEADER_LEN + 16 * STRIDE);
        let mut changed = good.clone();
        changed[end] ^= 1;
        for bytes in [&good[..end], &good[..end + 32], &changed] {
            for open in OPENS {
                assert_eq!(cause(open(bytes, &mut vec![]).unwrap_err()), Error::Damaged);
            }
        }
    }

    #[test]
    fn memory_is_flat_at_ten_times_the_size() {
        let peaks = |len: usize| {
            let (plaintext, mut sealed) = (vec![1; len], Vec::with_capacity(2 * len));
            let mut opened = Vec::with_capacity(2 * len);
            let mut peaks = vec![];
            // The first two ways hold all of the file, or a list of its parts.
            for seal in &SEALS[2..] {
                sealed.clear();
                peaks.push(measure(|| seal(&plaintext, &mut sealed).unwrap()).bytes_max);
            }
            for open in &OPENS[2..] {
                opened.clear();
                peaks.push(measure(|| open(&sealed, &mut opened).unwrap()).bytes_max);
            }
            peaks
        };
        // A thread's first runtime allocates what later ones share.
        block_on(async {});
        let small = peaks(2 << 20);
        assert_eq!(small, peaks(20 << 20));
        assert!(small.iter().all(|&peak| peak < 600 * 1024), "{small:?}");
    }
}
