//! Calls every kernel, so that all of them are linked.

#[path = "../../../tests/list.rs"]
mod list;

use areion::{Digest, FixedHash, Permutation};
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt};
use rocca::aead::{Aead, KeyInit};
use sphincs_haraka::{Haraka128fSimple, ParameterSet, Signer, SigningKey, Verifier};
use std::hint::black_box;

fn permutation<P: Permutation<N>, const N: usize>() {
    let mut states = black_box([[1; N]; 2]);
    P::permute(&mut states[0]);
    P::invert_many(black_box(&mut states));
    P::permute_many(black_box(&mut states));
    P::invert(&mut states[0]);
    assert_eq!(states, [[1; N]; 2]);
}

fn fixed_hash<H: FixedHash<N>, const N: usize>() {
    let mut hashes = [[0; 32]];
    H::hash_many(black_box(&[[1; N]]), black_box(&mut hashes)).unwrap();
    assert_eq!(hashes[0], H::hash(&[1; N]));
}

fn digest<H: Digest>() {
    assert_ne!(H::digest(black_box(&[1; 300][..])), H::digest(b"b"));
}

fn aead<A: Aead + KeyInit>() {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let sealed = cipher.encrypt(&nonce, black_box(&b"message"[..])).unwrap();
    assert_eq!(cipher.decrypt(&nonce, black_box(&sealed[..])).unwrap(), b"message");
}

fn digest_many<H: areion::DigestMany>() {
    let mut digests = [Default::default(); 2];
    H::digest_many(black_box(&[b"a", b"b"][..]), black_box(&mut digests)).unwrap();
    assert_eq!(digests[1], H::digest(b"b"));
}

fn in_pieces<A: rocca::Rocca>() {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let tag = rocca::Encryptor::new(&cipher, &nonce).into_message().finalize();
    assert_eq!(tag[..], cipher.encrypt(&nonce, black_box(&b""[..])).unwrap());
}

fn datagrams<A: areion::AeadBatch>() {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let mut datagrams = [[1; 100]; 17];
    let packet = |bytes| areion::Packet::from_datagram(&cipher, &nonce, bytes, black_box(13));
    A::encrypt_batch(datagrams.iter_mut().map(|bytes| &mut bytes[..]).map(packet)).unwrap();
    assert!(datagrams[0] != [1; 100] && datagrams[0] == datagrams[16]);

    let (mut output, mut tags) = ([0; 100], [Default::default(), Default::default()]);
    let ([first, second], [kept, in_place, ..]) = (&mut tags, &mut datagrams);
    let apart = areion::Packet::to_encrypt(&cipher, &nonce, b"", kept, &mut output, first);
    A::encrypt_batch([apart, areion::Packet::new(&cipher, &nonce, b"", in_place, second)]).unwrap();
    assert_eq!(output, datagrams[1]);
}

fn file() {
    let (key, mut sealed) = (rocca::file::FileKey::from_bytes(&[1; 32]), vec![]);
    key.encrypt(b"", black_box(&[1; 65536][..]), &mut sealed).unwrap();
    assert_eq!(key.open(b"", &sealed).unwrap().len(), 65536);
}

fn signature<P: ParameterSet>() {
    let key =
        SigningKey::<P>::from_seed(&[1; 96][..size_of::<P::PublicKeyBytes>() / 2 * 3]).unwrap();
    key.as_ref().verify(b"message", &key.sign(b"message")).unwrap();
}

fn recommended() {
    fixed_hash::<areion::Areion256Dm, 32>();
    fixed_hash::<areion::Areion512Dm, 64>();
    aead::<areion::Areion256Opp>();
    digest_many::<areion::Areion512Md>();
    datagrams::<areion::Areion256Opp>();
    datagrams::<rocca::RoccaS>();
    in_pieces::<rocca::RoccaS>();
    aead::<rocca::RoccaS>();
    signature::<Haraka128fSimple>();
    assert_eq!(areion::Areion512Md::digest(b"abc")[..4], [0x15, 0xf7, 0x8f, 0x49]);
    fixed_hash::<haraka::Haraka512R6, 64>();
}

fn block_cipher<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt>() {
    let (cipher, blocks) = (C::new(&Default::default()), &mut vec![Default::default(); 3]);
    cipher.encrypt_blocks(black_box(blocks));
    cipher.decrypt_blocks(black_box(blocks));
    cipher.encrypt_block(&mut blocks[0]);
    cipher.decrypt_block(&mut blocks[0]);
    assert_eq!(blocks[0][..], [0; 32]);
}

fn the_rest() {
    each!(permutation => permutation());
    each!(fixed_hash => fixed_hash());
    each!(digest_many => digest_many());
    each!(aes_hash => digest());
    each!(swifftx => digest());
    each!(rocca => aead());
    each!(rocca => in_pieces());
    each!(rocca => datagrams());
    each!(opp => aead());
    each!(opp => datagrams());
    each!(block_cipher => block_cipher());
    file();
    signature::<sphincs_haraka::Haraka192fRobust>();
    signature::<sphincs_haraka::Haraka256fSimple>();
    let key = swifftx::swifft::Key::standard();
    assert_ne!(key.hash(&[1; 256]), key.hash(&[2; 256]));
}

fn main() {
    recommended();
    if cfg!(feature = "everything") {
        the_rest();
    }

    let backend = rocca::aes_round::backend_name();
    if cfg!(any(aes_round_backend = "soft", miri)) {
        assert_eq!([backend, swifftx::backend_name()], ["soft"; 2]);
    } else if cfg!(aes_round_backend = "aesni") {
        assert!(!backend.starts_with("vaes"));
    } else if cfg!(aes_round_backend = "vaes256") {
        assert!(backend != "vaes512" && swifftx::backend_name() != "avx512");
    }
    println!("every algorithm ran, on {backend}");
}
