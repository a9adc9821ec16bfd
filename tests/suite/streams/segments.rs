//! `stream::Segments` against the crate `aead-stream`, and at its limits.

use super::*;
use aead_batch::stream::{Error, Segments};

fn segments<C: Cipher>(cipher: C, len: usize) -> Segments<'static, C> {
    Segments::new(cipher, &PREFIX.into(), AD, len).unwrap()
}

/// Seals and opens in two calls, of which the second starts at segment `split`.
fn in_two_parts<C: Cipher>(message: &[u8], len: usize, split: usize) {
    let stride = len + size_of::<aead::Tag<C>>();
    for backend in harness::backends() {
        let cipher = C::new(&Default::default()).with_backend(backend);
        let (stream, expected) =
            (segments(cipher.clone(), len), by_aead_stream(&cipher, message, len, false));
        assert_eq!(stream.sealed_len(message.len() as u64), Some(expected.len() as u64));
        let (mut sealed, (start, end)) =
            (vec![9; expected.len() + 1], message.split_at(split * len));
        assert_eq!(stream.seal(0, false, start, &mut sealed), Ok(split * stride));
        let count = stream.seal(split as u32, true, end, &mut sealed[split * stride..]);
        assert_eq!(count, Ok(expected.len() - split * stride));
        assert!(sealed == [&expected[..], &[9]].concat(), "{backend:?}");

        for whole_last in [false, true] {
            let sealed = by_aead_stream(&cipher, message, len, whole_last);
            assert_eq!(stream.plaintext_len(sealed.len() as u64), Some(message.len() as u64));
            let split = split.min((sealed.len() - 1) / stride);
            let (mut opened, (start, end)) =
                (vec![9; message.len() + 1], sealed.split_at(split * stride));
            assert_eq!(stream.open(0, false, start, &mut opened), Ok(split * len));
            let count = stream.open(split as u32, true, end, &mut opened[split * len..]);
            assert_eq!(count, Ok(message.len() - split * len));
            assert!(opened == [message, &[9]].concat(), "{backend:?}");
        }
    }
}

proptest! {
    #![proptest_config(crate::proptest_config(24))]

    #[test]
    fn any_run_is_that_of_aead_stream(len in 1..200_usize, count in 0..150_usize, extra in 0..2_usize, seed: u16) {
        let (message, split) = (message(len * count + extra * (usize::from(seed) % len)), usize::from(seed) % (count + 1));
        in_two_parts::<RoccaS>(&message, len, split);
        in_two_parts::<areion::Areion256Opp>(&message, len, split);
    }
}

#[test]
fn damage_leaves_no_plaintext() {
    let (stream, sealed) =
        (segments(rocca(), 3), by_aead_stream(&rocca(), &[7; 70 * 3 + 1], 3, false));
    let assert_damaged = |first, ends, sealed: &[u8]| {
        let mut output = [0; 300];
        assert_eq!(stream.open(first, ends, sealed, &mut output), Err(Error::Damaged));
        assert_eq!(output, [0; 300]);
    };
    for at in (0..sealed.len()).step_by(5) {
        let mut changed = sealed.clone();
        changed[at] ^= 1;
        assert_damaged(0, true, &changed);
        assert_damaged(0, true, &sealed[..at]);
    }
    assert_damaged(1, false, &sealed[..35]);
    assert_damaged(u32::MAX, true, &sealed);
    assert_eq!(io::Error::from(Error::Damaged).kind(), ErrorKind::InvalidData);
}

#[test]
fn a_mistake_is_told_from_damage_and_writes_nothing() {
    let (stream, output) = (segments(rocca(), 4), &mut [9; 100]);
    let mistakes = [
        (stream.seal(0, false, &[0; 5], output), Error::PartialSegment),
        (stream.open(0, false, &[0; 37], output), Error::PartialSegment),
        (stream.seal(0, true, &[0; 4], &mut output[..67]), Error::ShortOutput),
        (stream.open(0, true, &[0; 69], &mut output[..4]), Error::ShortOutput),
        (stream.seal(u32::MAX, false, &[0; 4], output), Error::TooLong),
        (stream.seal(u32::MAX, true, &[0; 4], output), Error::TooLong),
        (stream.open(u32::MAX, false, &[0; 36], output), Error::TooLong),
    ];
    for (outcome, mistake) in mistakes {
        assert_eq!(outcome, Err(mistake));
        assert_eq!(io::Error::from(mistake).kind(), ErrorKind::InvalidInput);
    }
    assert_eq!(output, &[9; 100]);
    for len in [0, (16 << 20) + 1] {
        assert_eq!(
            Segments::new(rocca(), &PREFIX.into(), AD, len).unwrap_err(),
            Error::BadSegmentLen
        );
    }
}

#[test]
fn numbers_and_lengths_end_where_the_nonces_do() {
    let (stream, mut sealed) = (segments(rocca(), 4), [0; 71]);
    assert_eq!(stream.seal(u32::MAX, false, &[], &mut []), Ok(0));
    assert_eq!(stream.seal(u32::MAX - 1, true, b"7 bytes", &mut sealed), Ok(71));
    let last = StreamBE32::from_aead(rocca(), &PREFIX.into()).encrypt(
        u32::MAX,
        true,
        Payload { msg: b"tes", aad: AD },
    );
    assert_eq!(sealed[36..], last.unwrap());
    assert_eq!(stream.open(u32::MAX - 1, true, &sealed, &mut [0; 7]), Ok(7));

    assert_eq!(stream.sealed_len((4 << 32) - 1), Some((36 << 32) - 1));
    assert_eq!(stream.plaintext_len(36 << 32), Some(4 << 32));
    assert_eq!([4 << 32, u64::MAX].map(|len| stream.sealed_len(len)), [None; 2]);
    assert_eq!(segments(rocca(), 1).sealed_len(u64::MAX), None);
    let impossible = [0, 31, 37, 67, (36 << 32) + 32, u64::MAX];
    assert_eq!(impossible.map(|len| stream.plaintext_len(len)), [None; 6]);
}
