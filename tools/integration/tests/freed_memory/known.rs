//! Secrets that the test knows beforehand.

use crate::{allocator::leaks, each};
use areion::Digest;
use rocca::KeyInit;
use rocca::file::FileKey;
use serde::de::value::{Error, StringDeserializer};
use serde::{Deserialize, Serialize};
use sphincs_haraka::{Haraka128fSimple, SigningKey};
use std::hint::black_box;
use std::io::{self, Read, Write};

const SECRET: [u8; 32] = *b"a secret to find.. in any block.";

pub fn check() {
    the_watch_sees_blocks_of_any_alignment();
    ciphers_and_hashers();
    files();
    signing_keys_through_serde();
}

fn the_watch_sees_blocks_of_any_alignment() {
    assert!(leaks(&SECRET, || SECRET.to_vec()));
    assert!(leaks(&SECRET, || Box::new((1_u128, SECRET))));
    assert!(
        leaks(&SECRET, || *black_box(Box::new(rocca::RoccaS::new(&SECRET.into())))),
        "a move wipes nothing"
    );
}

fn ciphers_and_hashers() {
    fn cipher<C: KeyInit>() -> bool {
        leaks(&SECRET, || Box::new(C::new_from_slice(&SECRET[..C::key_size()])))
    }
    fn hasher<H: Digest>() -> bool {
        leaks(&SECRET[..16], || Box::new(H::new_with_prefix(&SECRET[..16])))
    }
    let found = [
        &each!(rocca => cipher())[..],
        &each!(opp => cipher()),
        &each!(digest_many => hasher()),
        &each!(aes_hash => hasher()),
        &each!(swifftx => hasher()),
        &[leaks(&SECRET, || Box::new(FileKey::from_bytes(&SECRET)))],
    ];
    assert!(!found.concat().contains(&true), "{found:?}");
}

/// The key and the base nonce of the file that starts with this salt.
fn file_secrets(sealed: &[u8]) -> [u8; 48] {
    let info: [&[u8]; 2] = [b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0", &sealed[..24]];
    let (hkdf, mut derived) =
        (hkdf::Hkdf::<sha2::Sha512>::from_prk(&[[7; 32], [0; 32]].concat()), [0; 80]);
    hkdf.unwrap().expand_multi_info(&info, &mut derived).unwrap();
    assert_eq!(derived[48..], sealed[24..56]);
    *derived.first_chunk().unwrap()
}

fn files() {
    let (key, plaintext) = (FileKey::from_bytes(&[7; 32]), SECRET.repeat(3000));
    let sealed = key.seal(b"", &plaintext).unwrap();
    for secret in file_secrets(&sealed).chunks(16).chain([&SECRET[..]]) {
        assert!(!leaks(secret, || key.decrypt(b"", &*sealed, io::sink())));
        assert!(!leaks(secret, || key.open(b"", &sealed[..sealed.len() - 1])));
        assert!(!leaks(secret, || {
            let mut reader = black_box(Box::new(key.reader(b"", &*sealed).unwrap()));
            reader.read_exact(&mut [0]).unwrap();
            reader.into_inner()
        }));
    }
    assert!(!leaks(&SECRET, || key.encrypt(b"", &*plaintext, io::sink())));
    // A buffer that grows frees its old bytes too.
    assert!(!leaks(&SECRET, || {
        key.encrypt_with(b"", io::sink(), |sink| {
            (0..1000).try_for_each(|_| sink.write_all(&SECRET))
        })
    }));
}

fn signing_keys_through_serde() {
    type Key = SigningKey<Haraka128fSimple>;
    let key = Key::from_seed(&[&SECRET[..], &[0; 16]].concat()).unwrap();
    let digits = hex::encode(key.to_bytes());
    assert!(!leaks(&SECRET, || Box::new(key.clone())));
    for (text, is_key) in [(&digits[..], true), (&digits[..127], false)] {
        assert!(!leaks(digits.as_bytes(), || {
            assert_eq!(
                Key::deserialize(StringDeserializer::<Error>::new(text.into())).is_ok(),
                is_key
            );
        }));
    }
    // The value is the caller's, so it must outlive the watch.
    let mut value = None;
    assert!(!leaks(digits.as_bytes(), || value = key.serialize(serde_json::value::Serializer).ok()));
    assert_eq!(value.unwrap(), digits);
}
