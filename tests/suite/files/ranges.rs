//! Ranges of an `Opener`, and seeks of a `Reader`.

use super::*;

const CHUNK: u64 = CHUNK_LEN as u64;

#[test]
fn a_range_fetches_its_chunks_and_gives_its_bytes() {
    for len in [0, 5, 2 * CHUNK, 2 * CHUNK + 5] {
        let plaintext = message(len as usize);
        let sealed = sealed(&plaintext);
        let opener =
            key().opener(CONTEXT, sealed.first_chunk().unwrap(), sealed.len() as u64).unwrap();
        assert_eq!(opener.plaintext_len(), len);
        let places =
            [0, 1, 5, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 2 * CHUNK + 5, 3 * CHUNK, u64::MAX];
        for (start, end) in places.into_iter().flat_map(|start| places.map(|end| (start, end))) {
            let expected =
                plaintext.get(start.min(len) as usize..end.min(len) as usize).unwrap_or_default();
            let is_needed = |&k: &u64| {
                (k * CHUNK).max(start) < ((k + 1) * CHUNK).min(end).min(len)
                    || (k == len / CHUNK && end >= len)
            };
            let chunks: Vec<_> = sealed[HEADER_LEN..].chunks(STRIDE).collect();
            let needed: Vec<_> =
                (0..=len / CHUNK).filter(is_needed).map(|k| chunks[k as usize]).collect();
            let wanted = opener.sealed_range(start..end);
            let mut fetched = sealed[wanted.start as usize..wanted.end as usize].to_vec();
            assert!(fetched == needed.concat(), "{start}..{end} of {len}");

            let open = |fetched: &[u8], room: usize| {
                let mut output = vec![0; room];
                let outcome = opener.open(start..end, fetched, &mut output);
                assert!(outcome.is_ok() || output.iter().all(|&byte| byte == 0));
                outcome.map(|count| output[..count].to_vec())
            };
            for room in [expected.len(), expected.len() + CHUNK_LEN] {
                assert!(open(&fetched, room).unwrap() == expected, "{start}..{end} of {len}");
            }
            let read = |fetched: &[u8], is_buffered: bool| {
                let (mut reader, mut output) = (opener.reader(start..end, fetched), vec![]);
                if is_buffered {
                    // No byte of a message is zero.
                    io::BufRead::read_until(&mut reader, 0, &mut output)
                } else {
                    reader.read_to_end(&mut output)
                }
                .map(|_| output)
            };
            for is_buffered in [false, true] {
                assert!(
                    read(&fetched, is_buffered).unwrap() == expected,
                    "{start}..{end} of {len}"
                );
                for cut in [1, 32, STRIDE].into_iter().filter_map(|n| fetched.len().checked_sub(n))
                {
                    assert_eq!(
                        cause(read(&fetched[..cut], is_buffered).unwrap_err()),
                        Error::Damaged
                    );
                }
            }
            if let Some(less) = expected.len().checked_sub(1) {
                assert_eq!(open(&fetched, less), Err(Error::ShortOutput));
            }
            assert_eq!(open(&[&fetched[..], &[0]].concat(), expected.len()), Err(Error::Damaged));
            if let Some(last) = fetched.len().checked_sub(1) {
                assert_eq!(open(&fetched[..last], expected.len()), Err(Error::Damaged));
                fetched[last] ^= 1;
                assert_eq!(open(&fetched, expected.len()), Err(Error::Damaged));
            }
        }
    }
}

/// Every tag in such a file is right.
#[test]
fn a_file_that_is_cut_after_a_full_chunk_has_no_end() {
    let sealed = sealed(&message(2 * CHUNK_LEN));
    let cut = &sealed[..HEADER_LEN + 2 * STRIDE];
    let opener = |len: usize| key().opener(CONTEXT, sealed.first_chunk().unwrap(), len as u64);
    assert_eq!(opener(cut.len()).unwrap_err(), Error::Damaged);
    // A store that lies about the length is found out by the range that reaches it.
    let (liar, fetched) =
        (opener(HEADER_LEN + STRIDE + 32).unwrap(), &sealed[HEADER_LEN..][..STRIDE + 32]);
    assert_eq!(liar.open(0..CHUNK, fetched, &mut [0; CHUNK_LEN]), Err(Error::Damaged));

    // So is one that claims more than the file has.
    let (liar, body) = (opener(sealed.len() + 9).unwrap(), &sealed[HEADER_LEN..]);
    let outcome = liar.reader(0..u64::MAX, body).read_to_end(&mut vec![]);
    assert_eq!(cause(outcome.unwrap_err()), Error::Damaged);

    for to in [SeekFrom::End(0), SeekFrom::Start(2 * CHUNK), SeekFrom::Start(1 << 50)] {
        let mut reader = key().reader(CONTEXT, Cursor::new(cut)).unwrap();
        let outcome = reader.seek(to).and_then(|_| reader.read(&mut [0]));
        assert_eq!(cause(outcome.unwrap_err()), Error::Damaged);
    }
}

#[test]
fn seeks_behave_as_in_a_plain_file() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in [0, 3 * CHUNK_LEN, 3 * CHUNK_LEN + 9] {
        let plaintext = message(len);
        let mut source = Cursor::new([b"skipped", &sealed(&plaintext)[..]].concat());
        source.set_position(7);
        let mut reader = key().reader(CONTEXT, source).unwrap();
        let mut plain = Cursor::new(&plaintext);
        for _ in 0..100 {
            let offset = rng.i64(-4..=4) * CHUNK as i64 + rng.i64(-1..=1);
            let ways = [
                SeekFrom::Start(offset.unsigned_abs()),
                SeekFrom::Current(offset),
                SeekFrom::End(offset),
            ];
            let (to, count) = (ways[rng.usize(..3)], rng.u64(..2 * CHUNK));
            assert_eq!(reader.seek(to).ok(), plain.seek(to).ok());
            let (mut ours, mut expected) = (vec![], vec![]);
            (&mut reader).take(count).read_to_end(&mut ours).unwrap();
            (&mut plain).take(count).read_to_end(&mut expected).unwrap();
            assert!(ours == expected);
        }
    }
}
