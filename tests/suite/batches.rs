//! What `AeadBatch` promises about refusals, laziness and packets beyond one window.

use aead::Nonce;
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::WithBackend;
use areion::{Areion256Opp, Areion512Opp};
use harness::{Shape, catalogue};
use rocca::{KeyInit, RoccaS};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const HEADER: usize = 5;

fn nonce<A: AeadBatch>(i: usize) -> Nonce<A> {
    Nonce::<A>::from_fn(|at| i.to_le_bytes()[at % 2])
}

fn datagrams() -> Vec<Vec<u8>> {
    (0..150).map(|i| vec![i as u8; 40 + i * 37 % 200]).collect()
}

fn packets<'a, A: AeadBatch>(
    cipher: &'a A,
    datagrams: &'a mut [Vec<u8>],
) -> impl Iterator<Item = Packet<'a, A>> {
    let packet = |(i, bytes): (_, &'a mut Vec<u8>)| {
        Packet::from_datagram(cipher, &nonce::<A>(i), bytes, HEADER)
    };
    datagrams.iter_mut().enumerate().map(packet)
}

fn sealed_singly<A: AeadBatch>(cipher: &A, mut datagrams: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    for (i, datagram) in datagrams.iter_mut().enumerate() {
        let (header, rest) = datagram.split_at_mut(HEADER);
        let (message, tag) = rest.split_at_mut(rest.len() - size_of::<aead::Tag<A>>());
        let made = cipher.encrypt_inout_detached(&nonce::<A>(i), header, message.into());
        tag.copy_from_slice(&made.unwrap());
    }
    datagrams
}

fn refusals_and_early_drops<A: AeadBatch + WithBackend>() {
    for backend in harness::backends() {
        let cipher = A::new(&Default::default()).with_backend(backend);
        let sealed = sealed_singly(&cipher, datagrams());
        for at in [0, 3, 64, 149] {
            let (mut after, mut expected) = (datagrams(), sealed.clone());
            after[at].truncate(HEADER + size_of::<aead::Tag<A>>() - 1);
            expected[at].clone_from(&after[at]);
            expected[at][HEADER..].fill(0);
            assert_eq!(A::encrypt_batch(packets(&cipher, &mut after)).unwrap_err().first(), at);
            assert!(after == expected, "{backend:?}");

            let mut after = sealed.clone();
            assert_eq!(
                A::decrypt_batch(packets(&cipher, &mut after)).take(at).flatten().count(),
                at
            );
            for (i, (bytes, plain)) in after.iter().zip(datagrams()).enumerate() {
                let opened = bytes.starts_with(&plain[..plain.len() - size_of::<aead::Tag<A>>()]);
                assert!(opened || (i >= at && *bytes == sealed[i]), "{i} on {backend:?}");
            }
        }
    }
}

#[test]
fn a_refusal_or_an_early_drop_leaves_each_packet_whole() {
    refusals_and_early_drops::<RoccaS>();
    refusals_and_early_drops::<Areion256Opp>();
    refusals_and_early_drops::<Areion512Opp>();
}

#[test]
fn a_datagram_that_ends_within_its_header_is_refused() {
    let (cipher, nonce, mut bytes) =
        (RoccaS::new(&Default::default()), Default::default(), [7; 99]);
    let refused =
        RoccaS::encrypt_batch([Packet::from_datagram(&cipher, &nonce, &mut bytes, usize::MAX)]);
    let refused = refused.unwrap_err();
    assert_eq!(refused.to_string(), "packet 0 has a wrong length or direction (1 refused in all)");
    assert_eq!(aead::Error::from(refused), aead::Error);
    let packet = Packet::from_datagram(&cipher, &nonce, &mut bytes, usize::MAX);
    assert!(RoccaS::decrypt_batch([packet]).eq([Err(aead::Error)]));
    assert_eq!(bytes, [7; 99]);
}

#[test]
fn a_panic_in_the_iterator_loses_no_packet() {
    let cipher = RoccaS::new(&Default::default());
    let mut sealed = sealed_singly(&cipher, datagrams());
    sealed[2].truncate(3);
    let (mut packets, mut calls) = (packets(&cipher, &mut sealed), 0);
    let mut results = RoccaS::decrypt_batch(std::iter::from_fn(|| {
        calls += 1;
        if [1, 6, 7, 100].contains(&calls) {
            resume_unwind(Box::new(()));
        }
        packets.next()
    }));
    let mut verdicts = vec![];
    while catch_unwind(AssertUnwindSafe(|| {
        results.by_ref().for_each(|result| verdicts.push(result.is_ok()))
    }))
    .is_err()
    {}
    assert_eq!(verdicts, (0..150).map(|i| i != 2).collect::<Vec<_>>());
}

/// Runs the contract of each cipher whose name contains `family`, on messages and associated data
/// of these lengths.
fn assert_agree_with_the_model(family: &str, lengths: &[[usize; 2]]) {
    let mut ciphers = catalogue::all();
    ciphers.retain(|algorithm| algorithm.name.contains(family));
    assert!(!ciphers.is_empty());
    for algorithm in ciphers {
        let case = |(&lengths, seed)| algorithm.random_case(lengths, seed);
        (algorithm.check)(
            &lengths.iter().zip(0..).map(case).collect::<Vec<_>>(),
            &Shape::default(),
        );
    }
}

#[test]
fn opp_packets_of_every_short_length_agree_with_the_model() {
    let lengths = (0..140).map(|i| [i * 3 % 131, i * 7 % 67]).chain([[3000, 0], [0, 3000]]);
    assert_agree_with_the_model("opp", &lengths.collect::<Vec<_>>());
}

/// With no idle lane, and with no short block, a group skips the steps for those.
#[test]
fn opp_packets_of_one_length_agree_with_the_model() {
    for lengths in [[0, 0], [128, 64], [128, 13], [500, 0], [70, 96]] {
        assert_agree_with_the_model("opp", &[lengths; 25]);
    }
}

/// These fill a group in part, or leave a few packets to a narrower one.
#[test]
fn opp_batches_of_every_small_size_agree_with_the_model() {
    for count in 1..=20 {
        let lengths: Vec<_> = (0..count).map(|i| [64 + i * 5 % 33, 13 * (count % 2)]).collect();
        assert_agree_with_the_model("opp", &lengths);
    }
}

/// Each length of header puts its message at another distance from a multiple of 16 bytes.
#[test]
fn rocca_messages_at_every_address_agree_with_the_model() {
    let lengths: Vec<_> = (0..40).map(|i| [170 + i * 9, i * 5 % 17]).collect();
    assert_agree_with_the_model("rocca/rocca_s", &lengths);
    assert_agree_with_the_model("rocca/rocca_2023", &lengths);
}

/// These take every mix of doubled groups, whole registers and leftovers, and every part of the rolling loops.
#[test]
fn rocca_packets_of_one_length_agree_with_the_model() {
    for (count, blocks) in (3..=21).zip(0..) {
        let lengths = [32 * blocks + count % 3 * 14, [13, 0, 32, 45][count % 4]];
        assert_agree_with_the_model("rocca/rocca_s", &vec![lengths; count]);
    }
    assert_agree_with_the_model("rocca/rocca_2023", &[[300, 13]; 13]);
}

#[test]
fn rocca_bursts_with_a_shorter_last_packet_agree_with_the_model() {
    let burst = |count, len, last| [vec![[len, 13]; count], vec![[last, 13]]].concat();
    let bursts = [burst(9, 350, 20), burst(4, 96, 95), burst(17, 70, 0), burst(3, 2300, 45)];
    assert_agree_with_the_model("rocca/rocca_s", &bursts.concat());
}

/// A partial group of packed states overlaps its last registers, and three states take a register of four.
#[test]
fn every_count_of_fixed_inputs_agrees_with_the_model() {
    let families = ["haraka/haraka256", "haraka/haraka512", "haraka/perm", "-dm", "rijndael"];
    for (count, family) in (1..=35).flat_map(|count| families.map(|family| (count, family))) {
        assert_agree_with_the_model(family, &vec![[0, 0]; count]);
    }
}

/// The rounds of a CPU with two wide units take 32 blocks of 32 bytes at a time, or 16 of 64.
#[test]
fn opp_messages_around_a_doubled_group_agree_with_the_model() {
    assert_agree_with_the_model("opp", &[1023, 1024, 1536, 2048 + 700].map(|len| [len, 0]));
}
