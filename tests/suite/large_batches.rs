//! Batches far beyond one window, and lopsided ones. Emulated runs leave out the module `slow`.

use harness::{Shape, catalogue};

#[test]
fn one_huge_message_at_any_position_among_tiny_ones() {
    let names = ["rocca/rocca_s", "areion/areion512-md"];
    for algorithm in catalogue::all().into_iter().filter(|a| names.contains(&a.name.as_str())) {
        let mut cases: Vec<_> =
            (0..18).map(|i| algorithm.random_case([i * 5, i % 3], i as u64)).collect();
        cases.extend([[9000, 0], [0, 9000]].map(|lengths| algorithm.random_case(lengths, 0)));
        for _ in 0..7 {
            cases.rotate_left(3);
            (algorithm.check)(&cases, &Shape::default());
        }
    }
}

mod slow {
    use areion::{Areion512Md, Digest, DigestMany};
    use rocca::{AeadBatch, AeadInOut, KeyInit, Packet, RoccaS};

    #[test]
    fn a_million_messages_agree_with_single_calls() {
        let messages: Vec<_> =
            (0..1_000_000_usize).map(|i| i.to_le_bytes().repeat(i % 11)).collect();
        let mut digests = vec![Default::default(); messages.len()];
        Areion512Md::digest_many(&messages, &mut digests).unwrap();
        assert!(messages.iter().map(Areion512Md::digest).eq(digests));

        let (cipher, nonce) =
            (RoccaS::new(&[1; 32].into()), |i: usize| (i as u128).to_le_bytes().into());
        let mut sealed: Vec<_> =
            messages.iter().map(|message| (message.clone(), Default::default())).collect();
        let packets = sealed
            .iter_mut()
            .enumerate()
            .map(|(i, (buffer, tag))| Packet::new(&cipher, &nonce(i), b"", buffer, tag));
        RoccaS::encrypt_batch(packets).unwrap();
        for (i, (mut buffer, tag)) in sealed.into_iter().enumerate() {
            cipher
                .decrypt_inout_detached(&nonce(i), b"", buffer[..].as_mut().into(), &tag)
                .unwrap();
            assert_eq!(buffer, messages[i]);
        }
    }
}
