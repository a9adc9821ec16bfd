//! Calls that the benchmarks link, and also load from a build with `target-cpu=native`.
//!
//! That puts both builds in one process, so that they can take turns.

pub mod sealer;

use areion::{Areion256Dm, Areion256Opp, Areion512Dm, Areion512Md, Digest, DigestMany, FixedHash};
use haraka::{Haraka256, Haraka512};
use rijndael256::cipher::array::Array;
use rijndael256::{BlockCipherEncrypt, Rijndael256};
use rocca::{AeadBatch, AeadInOut, KeyInit, Packet, RoccaS};
use sealer::AD;
use sphincs_haraka::{Haraka128fSimple, Signer, SigningKey};
use std::hint::black_box;
use std::sync::LazyLock;

/// A label, the bytes that the call takes, and the call.
pub type Call = (&'static str, usize, fn(&mut [u8]));

pub const CALLS: &[Call] = &[
    ("RoccaS, 64 B", 64, encrypt::<RoccaS>),
    ("RoccaS, 16 KiB", 16384, encrypt::<RoccaS>),
    ("RoccaS round trip, 1536 B", 1536, round_trip::<RoccaS>),
    ("encrypt_batch, 64 B", 16 * 64, encrypt_batch),
    ("encrypt_batch, 1536 B", 16 * 1536, encrypt_batch),
    ("Areion256Opp, 64 B", 64, encrypt::<Areion256Opp>),
    ("Areion256Opp round trip, 16 KiB", 16384, round_trip::<Areion256Opp>),
    ("Areion512Md, 64 B", 64, digest::<Areion512Md>),
    ("Areion512Md, 16 KiB", 16384, digest::<Areion512Md>),
    ("digest_many, 64 B", 64 * 64, digest_many),
    ("Areion256Dm", 256 * 32, hash_many::<Areion256Dm, 32>),
    ("Areion512Dm", 256 * 64, hash_many::<Areion512Dm, 64>),
    ("Haraka256", 256 * 32, hash_many::<Haraka256, 32>),
    ("Haraka512", 256 * 64, hash_many::<Haraka512, 64>),
    ("Simpira512Dm", 256 * 64, hash_many::<simpira::Simpira512Dm, 64>),
    ("signing, 128f", 32, sign),
    ("Swifftx256, 4 KiB", 4096, digest::<swifftx::Swifftx256>),
    ("Hirose, 4 KiB", 4096, digest::<aes_hashes::Hirose>),
    ("LaneStar, 4 KiB", 4096, digest::<aes_hashes::LaneStar>),
    ("Rijndael256, 16 KiB", 16384, rijndael),
];

/// Makes call `index` of [`CALLS`] on the start of `arena`.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn call(index: usize, arena: &mut [u8]) {
    let (_, len, call) = CALLS[index];
    call(&mut arena[..len]);
}

fn encrypt<A: AeadInOut + KeyInit>(buffer: &mut [u8]) {
    let cipher = A::new(&Default::default());
    black_box(&cipher.encrypt_inout_detached(&Default::default(), AD, buffer.into()));
}

fn round_trip<A: AeadInOut + KeyInit>(buffer: &mut [u8]) {
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let tag = cipher.encrypt_inout_detached(&nonce, AD, buffer.into()).unwrap();
    cipher.decrypt_inout_detached(&nonce, AD, buffer.into(), &tag).unwrap();
}

fn encrypt_batch(mut bytes: &mut [u8]) {
    let (cipher, len) = (RoccaS::new(&Default::default()), bytes.len() / 16);
    let mut tags = [Default::default(); 16];
    let packets = tags.each_mut().map(|tag| {
        Packet::new(&cipher, &Default::default(), AD, bytes.split_off_mut(..len).unwrap(), tag)
    });
    RoccaS::encrypt_batch(packets).unwrap();
}

fn digest<H: Digest>(message: &mut [u8]) {
    black_box(&H::digest(message));
}

fn digest_many(bytes: &mut [u8]) {
    let digests = &mut [Default::default(); 64];
    Areion512Md::digest_many(bytes.as_chunks::<64>().0, black_box(digests)).unwrap();
}

fn hash_many<H: FixedHash<N>, const N: usize>(bytes: &mut [u8]) {
    #[repr(align(64))]
    struct Outputs([[u8; 32]; 256]);
    H::hash_many(bytes.as_chunks().0, black_box(&mut Outputs([[0; 32]; 256]).0)).unwrap();
}

fn sign(_: &mut [u8]) {
    static KEY: LazyLock<SigningKey<Haraka128fSimple>> =
        LazyLock::new(|| SigningKey::from_seed(&[7; 48]).unwrap());
    black_box(&KEY.sign(b"message"));
}

fn rijndael(bytes: &mut [u8]) {
    Rijndael256::new(&Default::default()).encrypt_blocks(Array::slice_as_chunks_mut(bytes).0);
}
