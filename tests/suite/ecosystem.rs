//! Our types inside the real RustCrypto crates, against the models.

use aead::{Aead, AeadInOut, Buffer, KeyInit, Payload};
use aead_stream::{DecryptorBE32, EncryptorBE32};
use digest::block_api::EagerHash;
use digest::common::{AlgorithmName, BlockSizeUser};
use digest::{Digest, DynDigest, FixedOutputReset, Mac};
use harness::{Algorithm, Case, catalogue};
use std::fmt::Debug;

fn algorithm(name: &str) -> Algorithm {
    catalogue::all().into_iter().find(|algorithm| algorithm.name == name).unwrap()
}

/// The `dev` checks want static data.
fn leak(bytes: &[u8]) -> &'static [u8] {
    bytes.to_vec().leak()
}

fn model_hash(name: &str) -> impl Fn(&[&[u8]]) -> Vec<u8> {
    let model = algorithm(name).model;
    move |parts| {
        let mut case = Case::default();
        case.set("input", parts.concat());
        model(&mut case);
        case["output"].to_vec()
    }
}

fn check_hash<H>(name: &str, algorithm_name: &str)
where
    H: DynDigest
        + FixedOutputReset
        + AlgorithmName
        + Debug
        + Default
        + digest::HashMarker
        + Clone
        + 'static,
{
    let message = &(0..=200).collect::<Vec<u8>>()[..];
    let expected = model_hash(name)(&[message]);

    let vector = digest::dev::TestVector { input: leak(message), output: leak(&expected) };
    digest::dev::fixed_reset_test::<H>(&vector).unwrap();

    let mut boxed: Box<dyn DynDigest> = Box::new(<H as Digest>::new());
    boxed.update(message);
    assert_eq!(*boxed.finalize(), expected);

    let mut writer = digest_io::IoWrapper(<H as Digest>::new());
    std::io::copy(&mut &*message, &mut writer).unwrap();
    assert_eq!(Digest::finalize(writer.0)[..], expected);

    struct Name<H>(std::marker::PhantomData<H>);
    impl<H: AlgorithmName> std::fmt::Display for Name<H> {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            H::write_alg_name(f)
        }
    }
    assert_eq!(Name::<H>(std::marker::PhantomData).to_string(), algorithm_name);
}

fn check_keyed_hash<H>(name: &str, algorithm_name: &str)
where
    H: EagerHash
        + DynDigest
        + FixedOutputReset
        + AlgorithmName
        + Debug
        + Default
        + digest::HashMarker
        + Clone
        + 'static,
{
    check_hash::<H>(name, algorithm_name);
    let (hash, block) = (model_hash(name), <H as BlockSizeUser>::block_size());
    let message = &(0..=200).collect::<Vec<u8>>()[..];
    let hmac = |key: &[u8], message: &[u8]| {
        let mut key = if key.len() > block { hash(&[key]) } else { key.to_vec() };
        key.resize(block, 0);
        let pad = |byte| reference::xor(&key, &vec![byte; block]);
        hash(&[&pad(0x5c), &hash(&[&pad(0x36), message])])
    };
    for key in [b"short", message] {
        let mac = hmac::Hmac::<H>::new_from_slice(key).unwrap().chain_update(b"data");
        mac.verify_slice(&hmac(key, b"data")).unwrap();
    }

    let mut derived = vec![0; <H as Digest>::output_size()];
    hkdf::Hkdf::<H>::new(Some(b"salt"), b"secret").expand(b"info", &mut derived).unwrap();
    assert_eq!(derived, hmac(&hmac(b"salt", b"secret"), b"info\x01"));

    pbkdf2::pbkdf2_hmac::<H>(b"password", b"salt", 2, &mut derived);
    let first = hmac(b"password", b"salt\0\0\0\x01");
    assert_eq!(derived, reference::xor(&first, &hmac(b"password", &first)));
}

#[test]
fn hashes() {
    check_keyed_hash::<areion::Areion512Md>("areion/areion512-md", "Areion512Md");
    check_keyed_hash::<areion::Areion512MdLen32>("areion/areion512-md-len32", "Areion512MdLen32");
    check_keyed_hash::<haraka::Haraka512Md>("haraka/haraka512_md", "Haraka512Md");
    check_keyed_hash::<simpira::Simpira512Md>("simpira/simpira512-md", "Simpira512Md");
    check_keyed_hash::<swifftx::Swifftx224>("swifftx/swifftx224", "Swifftx224");
    check_keyed_hash::<swifftx::Swifftx256>("swifftx/swifftx256", "Swifftx256");
    check_keyed_hash::<swifftx::Swifftx384>("swifftx/swifftx384", "Swifftx384");
    check_keyed_hash::<swifftx::Swifftx512>("swifftx/swifftx512", "Swifftx512");
    check_hash::<aes_hashes::AbreastDm>("aes-hashes/abreast_dm", "AbreastDm");
    check_keyed_hash::<aes_hashes::DaviesMeyer>("aes-hashes/dm", "DaviesMeyer");
    check_hash::<aes_hashes::Hirose>("aes-hashes/hirose", "Hirose");
    check_keyed_hash::<aes_hashes::KnudsenPreneel>("aes-hashes/knudsen_preneel", "KnudsenPreneel");
    check_keyed_hash::<aes_hashes::LaneStar>("aes-hashes/lane", "LaneStar");
    check_keyed_hash::<aes_hashes::Lp231>("aes-hashes/lp231", "Lp231");
    check_hash::<aes_hashes::Lp362>("aes-hashes/lp362", "Lp362");
    check_keyed_hash::<aes_hashes::LuffaStar>("aes-hashes/luffa", "LuffaStar");
    check_hash::<aes_hashes::Mdc2>("aes-hashes/mdc2", "Mdc2");
    check_hash::<aes_hashes::Mjh>("aes-hashes/mjh", "Mjh");
    check_keyed_hash::<aes_hashes::MjhDouble>("aes-hashes/mjh_double", "MjhDouble");
    check_hash::<aes_hashes::Qpb>("aes-hashes/qpb", "Qpb");
    check_hash::<aes_hashes::Peyrin1>("aes-hashes/peyrin1", "Peyrin1");
    check_keyed_hash::<aes_hashes::Peyrin2>("aes-hashes/peyrin2", "Peyrin2");
    check_keyed_hash::<aes_hashes::ShrimptonStam>("aes-hashes/shrimpton_stam", "ShrimptonStam");
}

fn check_buffer<A: AeadInOut + KeyInit>(case: &Case, mut buffer: impl Buffer) {
    let (cipher, nonce) = (A::new(&case.array("key")), &case.array("nonce"));
    buffer.extend_from_slice(&case["plaintext"]).unwrap();
    cipher.encrypt_in_place(nonce, &case["ad"], &mut buffer).unwrap();
    assert_eq!(buffer.as_ref(), [&case["ciphertext"], &case["tag"]].concat());
    cipher.decrypt_in_place(nonce, &case["ad"], &mut buffer).unwrap();
    assert_eq!(buffer.as_ref(), &case["plaintext"]);
}

fn check_aead<A: AeadInOut + KeyInit>(name: &str)
where
    A::NonceSize: std::ops::Sub<aead::consts::U5, Output: aead::array::ArraySize>,
{
    let case = algorithm(name).random_case([100, 20], 1);
    check_buffer::<A>(&case, Vec::new());
    check_buffer::<A>(&case, aead::arrayvec::ArrayVec::<u8, 132>::new());
    check_buffer::<A>(&case, aead::bytes::BytesMut::new());

    let [key, nonce, aad, plaintext] =
        ["key", "nonce", "ad", "plaintext"].map(|field| leak(&case[field]));
    let ciphertext = leak(&[&case["ciphertext"], &case["tag"]].concat());
    let vector = aead::dev::TestVector { key, nonce, aad, plaintext, ciphertext };
    aead::dev::pass_test::<A>(&vector).unwrap();
    aead::dev::fail_test::<A>(&aead::dev::TestVector { aad: b"other", ..vector }).unwrap();

    let (key, prefix) = (&case.array("key"), &Default::default());
    let mut encryptor = EncryptorBE32::<A>::new(key, prefix);
    let first = encryptor.encrypt_next(&b"first"[..]).unwrap();
    let last = encryptor.encrypt_last(&b"last"[..]).unwrap();
    assert_eq!(
        first,
        A::new(key).encrypt(&Default::default(), Payload { msg: b"first", aad: b"" }).unwrap()
    );
    assert!(DecryptorBE32::<A>::new(key, prefix).decrypt_last(&first[..]).is_err());
    let mut decryptor = DecryptorBE32::<A>::new(key, prefix);
    assert_eq!(decryptor.decrypt_next(&first[..]).unwrap(), b"first");
    assert_eq!(decryptor.decrypt_last(&last[..]).unwrap(), b"last");
}

#[test]
fn aeads() {
    check_aead::<areion::Areion256Opp>("areion/areion-256-opp");
    check_aead::<areion::Areion512Opp>("areion/areion-512-opp");
    check_aead::<rocca::RoccaS>("rocca/rocca_s");
    check_aead::<rocca::RoccaS96>("rocca/rocca_s_short_nonce");
    check_aead::<rocca::Rocca2023>("rocca/rocca_2023");
    check_aead::<rocca::Rocca2021>("rocca/rocca_2021");
}

#[test]
fn the_stream_cipher() {
    let case = algorithm("rocca/rocca_s_keystream").random_case([300, 0], 1);
    let [key, iv, plaintext, ciphertext] =
        ["key", "nonce", "plaintext", "ciphertext"].map(|field| leak(&case[field]));
    let vector = cipher::dev::stream::TestVector { key, iv, plaintext, ciphertext };
    cipher::dev::stream::stream_cipher_test::<rocca::RoccaSStream>(&vector).unwrap();
}
