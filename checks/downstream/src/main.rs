//! Calls every kernel, so that all of them are linked.

use areion::{Digest, FixedHash, Permutation};
use rocca::aead::{Aead, KeyInit};
use sphincs_haraka::{Haraka128fSimple, Signer, SigningKey, Verifier};
use std::hint::black_box;

fn permutation<P: Permutation<N>, const N: usize>() {
    let mut states = black_box([[1; N]; 2]);
    P::permute(&mut states[0]);
    P::invert_many(&mut states);
    P::permute_many(&mut states);
    P::invert(&mut states[0]);
    assert_eq!(states, [[1; N]; 2]);
}

fn fixed_hash<H: FixedHash<N>, const N: usize>() {
    let mut hashes = [[0; 32]];
    H::hash_many(&[[1; N]], &mut hashes).unwrap();
    assert_eq!(hashes[0], H::hash(&[1; N]));
}

fn digest<H: Digest>() {
    assert_ne!(H::digest(b"a"), H::digest(b"b"));
}

fn aead<A: Aead + KeyInit>() {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let sealed = cipher.encrypt(&nonce, &b"message"[..]).unwrap();
    assert_eq!(cipher.decrypt(&nonce, &sealed[..]).unwrap(), b"message");
}

fn main() {
    assert_eq!(areion::Areion512Md::digest(b"abc")[..4], [0x15, 0xf7, 0x8f, 0x49]);
    permutation::<areion::Areion256, 32>();
    permutation::<areion::Areion512, 64>();
    permutation::<areion::tches::Areion256, 32>();
    permutation::<areion::tches::Areion512, 64>();
    fixed_hash::<areion::Areion256Dm, 32>();
    fixed_hash::<areion::Areion512Dm, 64>();
    digest::<areion::Areion512MdLen32>();

    permutation::<haraka::Pi256, 32>();
permutation::<haraka::Pi512R6, 64>();
fixed_hash::<haraka::Haraka256, 32>();
fixed_hash::<haraka::Haraka512, 64>();
digest::<haraka::Haraka512Md>();
permutation::<simpira::Simpira256, 32>();
permutation::<simpira::Simpira512, 64>();
fixed_hash::<simpira::Simpira256Dm, 32>();
fixed_hash::<simpira::Simpira512Dm, 64>();
digest::<simpira::Simpira512Md>();

digest::<swifftx::Swifftx256>();
let key = swifftx::swifft::Key::standard();
assert_ne!(key.hash(&[1; 256]), key.hash(&[2; 256]));

let key = SigningKey::<Haraka128fSimple>::from_seed(&[1; 48]).unwrap();
key.as_ref().verify(b"message", &key.sign(b"message")).unwrap();

aead::<rocca::RoccaS>();
    aead::<rocca::Rocca2023>();
    aead::<rocca::Rocca2021>();

    let backend = aes_round::backend_name();
    if cfg!(aes_round_backend = "soft") {
        assert_eq!([backend, swifftx::backend_name()], ["soft"; 2]);
    } else if cfg!(aes_round_backend = "aesni") {
        assert!(!backend.starts_with("vaes"));
    } else if cfg!(aes_round_backend = "vaes256") {
        assert!(backend != "vaes512" && swifftx::backend_name() != "avx512");
    }
    println!("every algorithm ran, on {backend}");
}
