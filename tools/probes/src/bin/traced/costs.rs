//! One call of each recommended type, whose instructions are counted. Keys are set up before.

use crate::marks::traced;
use areion::{Digest, DigestMany, FixedHash};
use rijndael256::{BlockCipherEncrypt, KeyInit, cipher::Array};
use rocca::{AeadBatch, Packet};
use sphincs_haraka::{Haraka128fSimple, SigningKey};
use std::hint::black_box;

const BYTES: usize = 6144;
const AD: &[u8] = &[7; 13];

pub fn run(case: &str) {
    let (data, (name, how)) =
        (&mut black_box([1; BYTES]), case.split_once(' ').unwrap_or((case, "")));
    match (name, how) {
        ("RoccaS", _) => aead::<rocca::RoccaS>(data, how),
        ("Areion256Opp", _) => aead::<areion::Areion256Opp>(data, how),
        ("Areion512Opp", _) => aead::<areion::Areion512Opp>(data, how),
        ("Areion256Dm", _) => fixed_hash::<areion::Areion256Dm, 32>(data),
        ("Areion512Dm", _) => fixed_hash::<areion::Areion512Dm, 64>(data),
        ("Haraka512R6", _) => fixed_hash::<haraka::Haraka512R6, 64>(data),
        ("Areion512Md", "digest") => {
            traced(&mut || _ = black_box(areion::Areion512Md::digest(&data)))
        }
        ("Areion512Md", _) => {
            let (messages, digests) = (data.as_chunks::<512>().0, &mut [Default::default(); 12]);
            traced(&mut || areion::Areion512Md::digest_many(messages, black_box(digests)).unwrap());
        }
        ("Rijndael256", _) => {
            let cipher = rijndael256::Rijndael256::new(&black_box([1; 32]).into());
            traced(&mut || cipher.encrypt_blocks(Array::slice_as_chunks_mut(black_box(data)).0));
        }
        ("Haraka128fSimple", _) => {
            traced(&mut || _ = black_box(SigningKey::<Haraka128fSimple>::from_seed(&data[..48])));
        }
        _ => panic!("no case is named {case}"),
    }
}

fn fixed_hash<H: FixedHash<N>, const N: usize>(data: &[u8]) {
    let outputs = &mut vec![[0; 32]; BYTES / N];
    traced(&mut || H::hash_many(data.as_chunks().0, black_box(outputs)).unwrap());
}

fn aead<A: AeadBatch>(data: &mut [u8], how: &str) {
    let (cipher, nonce) = (black_box(A::new(&Default::default())), &Default::default());
    let seal = |data: &mut [u8]| cipher.encrypt_inout_detached(nonce, AD, data.into()).unwrap();
    let tag = seal(data);
    let (output, tags) = (&mut vec![0; BYTES], &mut vec![tag.clone(); BYTES / 128]);
    match how {
        "encrypting" => traced(&mut || _ = black_box(seal(data))),
        "decrypting" => {
            traced(&mut || cipher.decrypt_inout_detached(nonce, AD, data.into(), &tag).unwrap())
        }
        _ => traced(&mut || {
            let places = data.chunks(128).zip(output.chunks_mut(128)).zip(tags.iter_mut());
            let packets = places
                .map(|((from, to), tag)| Packet::to_encrypt(&cipher, nonce, AD, from, to, tag));
            A::encrypt_batch(packets).unwrap();
        }),
    }
}
