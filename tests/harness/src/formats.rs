//! Serialized hasher states, byte for byte. Users store these, so they may never change.
//!
//! The expected bytes are laid out here from the models, not taken from the libraries.

use digest::Digest;
use digest::common::hazmat::SerializableState;
use reference::haraka::Haraka;
use reference::modes::{Permutation, chain};

/// Checks the format of every hasher.
pub fn check_all() {
    permutation_based_hashers();
    haraka_s();
    swifftx();
    aes_hashes();
}

/// Past one block of every hash, and not a multiple of any.
fn message() -> Vec<u8> {
    (0..203).collect()
}

/// A buffer of `block` bytes: its fill, its contents, zeros.
fn buffered(message: &[u8], block: usize) -> Vec<u8> {
    let rest = message.chunks_exact(block).remainder();
    [&[rest.len() as u8], rest, &vec![0; block - 1 - rest.len()]].concat()
}

fn restore<H: SerializableState>(bytes: &[u8]) -> Option<H> {
    H::deserialize(bytes.try_into().unwrap()).ok()
}

/// The state must be `chaining value ‖ le64(blocks) ‖ buffer`, and a malformed one refused.
fn assert_merkle_damgard<H: Digest + SerializableState>(
    block: usize,
    chain: impl Fn(&[u8]) -> Vec<u8>,
) {
    let message = message();
    let blocks = message.len() / block;
    let chained = chain(&message[..blocks * block]);
    let with_count =
        |count: u64| [&chained[..], &count.to_le_bytes(), &buffered(&message, block)].concat();
    let stored = with_count(blocks as u64);

    assert_eq!(H::new_with_prefix(&message).serialize()[..], stored);
    assert_eq!(restore::<H>(&stored).unwrap().finalize(), H::digest(&message));

    let limit = (1 << 61) / block as u64;
    assert!(restore::<H>(&with_count(limit)).is_none());
    let longest = restore::<H>(&with_count(limit - 1)).unwrap();
    assert_ne!(longest.chain_update(&message).finalize(), H::digest(message.repeat(2)));
    assert_bad_buffers_refused::<H>(&stored, block);
}

fn assert_bad_buffers_refused<H: SerializableState>(stored: &[u8], block: usize) {
    for (index, byte) in [(stored.len() - block, block as u8), (stored.len() - 1, 1)] {
        let mut malformed = stored.to_vec();
        malformed[index] = byte;
        assert!(restore::<H>(&malformed).is_none());
    }
}

fn assert_permutation_based<H: Digest + SerializableState>(permutation: Permutation) {
    assert_merkle_damgard::<H>(32, |blocks| chain(permutation, blocks));
}

fn permutation_based_hashers() {
    assert_permutation_based::<areion::Areion512Md>(reference::areion::areion512::<false>);
    assert_permutation_based::<areion::Areion512MdLen32>(reference::areion::areion512::<false>);
    assert_permutation_based::<simpira::Simpira512Md>(reference::simpira::simpira);
    assert_permutation_based::<haraka::Haraka512Md>(|x| Haraka::standard(5).pi(x));
}

/// The state must be `sponge ‖ round constants ‖ buffer`.
fn haraka_s() {
    use digest::{ExtendableOutput, Update};
    let message = message();
    let standard = (haraka::HarakaS::default(), Haraka::standard(5));
    for (hasher, model) in [standard, (haraka::Seeded::new(b"seed").xof(), Haraka::seeded(b"seed"))]
    {
        let constants: Vec<_> = model.constants[..40].iter().flat_map(|word| word.0).collect();
        let stored = [model.absorb(&message[..192]), constants, buffered(&message, 32)].concat();
        assert_eq!(hasher.chain(&message).serialize()[..], stored);

        let mut output = [0; 40];
        restore::<haraka::HarakaS>(&stored).unwrap().finalize_xof_into(&mut output);
        assert_eq!(output[..], model.sponge(&message, 40));
        assert_bad_buffers_refused::<haraka::HarakaS>(&stored, 32);
    }
}

/// The state must be `chaining value ‖ salt ‖ le64(blocks) ‖ buffer`.
fn swifftx() {
    fn check<H: Digest + SerializableState>(with_salt: fn(&[u8; 8]) -> H) {
        let (message, salt) = (message(), b"any salt");
        let h = reference::swifftx::chain(
            8 * <H as Digest>::output_size() as u16,
            salt,
            &message[..175],
            175,
        );
        let with_count =
            |count: u64| [&h[..], salt, &count.to_le_bytes(), &buffered(&message, 175)].concat();
        let hasher = with_salt(salt).chain_update(&message);
        assert_eq!(hasher.serialize()[..], with_count(1));
        assert_eq!(restore::<H>(&with_count(1)).unwrap().finalize(), hasher.finalize());

        let most = ((1 << 61) - 2) / 175;
        assert!(restore::<H>(&with_count(most + 1)).is_none());
        let longest = restore::<H>(&with_count(most)).unwrap();
        assert_ne!(longest.chain_update(&message).finalize(), H::digest(&message));
        assert_bad_buffers_refused::<H>(&with_count(1), 175);
    }
    check(swifftx::Swifftx224::with_salt);
    check(swifftx::Swifftx256::with_salt);
    check(swifftx::Swifftx384::with_salt);
    check(swifftx::Swifftx512::with_salt);
}

fn aes_hashes() {
    fn check<H: Digest + SerializableState>(id: u8) {
        assert_merkle_damgard::<H>(reference::aes_hashes::block_len(id), |blocks| {
            reference::aes_hashes::chain(id, blocks)
        });
    }
    check::<aes_hashes::AbreastDm>(1);
    check::<aes_hashes::DaviesMeyer>(2);
    check::<aes_hashes::Hirose>(3);
    check::<aes_hashes::KnudsenPreneel>(4);
    check::<aes_hashes::LaneStar>(5);
    check::<aes_hashes::Lp231>(6);
    check::<aes_hashes::Lp362>(7);
    check::<aes_hashes::LuffaStar>(8);
    check::<aes_hashes::Mdc2>(9);
    check::<aes_hashes::Mjh>(10);
    check::<aes_hashes::MjhDouble>(11);
    check::<aes_hashes::Qpb>(12);
    check::<aes_hashes::Peyrin1>(13);
    check::<aes_hashes::Peyrin2>(14);
    check::<aes_hashes::ShrimptonStam>(15);
}
