//! Calls the recommended types of the crate that a feature picks, and prints the best time of each.

#![allow(unused, reason = "each feature uses a part")]

use std::hint::black_box;
use std::time::Instant;

const LEN: usize = 16384;

fn time<T>(name: &str, mut call: impl FnMut() -> T) {
    let mut best = u128::MAX;
    let start = Instant::now();
    while start.elapsed().as_millis() < 300 {
        let turn = Instant::now();
        for _ in 0..8 {
            black_box(call());
        }
        best = best.min(turn.elapsed().as_nanos());
    }
    println!("{name}\t{}", best / 8);
}

macro_rules! aead {
    ($name:literal, $cipher:ty) => {
        let (cipher, nonce) = (<$cipher>::new(&Default::default()), Default::default());
        let buffer = &mut vec![0; LEN][..];
        time(concat!($name, ", 16 KiB each way"), || {
            let tag = cipher.encrypt_inout_detached(&nonce, b"header", buffer.into()).unwrap();
            cipher.decrypt_inout_detached(&nonce, b"header", buffer.into(), &tag).unwrap();
        });
    };
}

fn main() {
    let mut bytes = vec![0_u8; 16 * LEN];
    let mut hashes = [[0; 32]; 256];

    #[cfg(feature = "aes-gcm")]
    {
        use aes_gcm::{AeadInOut, Aes256Gcm, KeyInit};
        aead!("`Aes256Gcm`", Aes256Gcm);
    }

    #[cfg(feature = "rocca")]
    {
        use rocca::{AeadBatch, AeadInOut, KeyInit, Packet, RoccaS};
        aead!("`RoccaS`", RoccaS);
        let (cipher, nonce) = (RoccaS::new(&Default::default()), Default::default());
        let mut tags = [Default::default(); 16];
        time("a batch, 16 of 16 KiB each way", || {
            let packet = |(buffer, tag)| Packet::new(&cipher, &nonce, b"", buffer, tag);
            RoccaS::encrypt_batch(bytes.chunks_mut(LEN).zip(&mut tags).map(packet)).unwrap();
            let packet = |(buffer, tag)| Packet::new(&cipher, &nonce, b"", buffer, tag);
            RoccaS::decrypt_batch(bytes.chunks_mut(LEN).zip(&mut tags).map(packet))
                .flatten()
                .count()
        });
        time("`encrypt_batch`, 16 of 1500 B", || {
            let packets = bytes.chunks_mut(1536).zip(&mut tags);
            RoccaS::encrypt_batch(
                packets
                    .map(|(bytes, tag)| Packet::new(&cipher, &nonce, b"", &mut bytes[..1500], tag)),
            )
        });
        time("`RoccaS`, 16 single calls of 1500 B", || {
            for (bytes, tag) in bytes.chunks_mut(1536).zip(&mut tags) {
                *tag = cipher
                    .encrypt_inout_detached(&nonce, b"", (&mut bytes[..1500]).into())
                    .unwrap();
            }
        });
    }

    #[cfg(feature = "areion")]
    {
        use areion::*;
        aead!("`Areion256Opp`", Areion256Opp);
        time("`Areion512Md`, 16 KiB", || Areion512Md::digest(&bytes[..LEN]));
        let (messages, digests) = (bytes.as_chunks::<1024>().0, &mut [Default::default(); 64]);
        time("`digest_many`, 64 of 1 KiB", || Areion512Md::digest_many(&messages[..64], digests));
        time("`Areion256Dm`, 256", || {
            Areion256Dm::hash_many(&bytes.as_chunks().0[..256], &mut hashes)
        });
        time("`Areion512Dm`, 256", || {
            Areion512Dm::hash_many(&bytes.as_chunks().0[..256], &mut hashes)
        });
    }

    #[cfg(feature = "haraka")]
    {
        use haraka::{FixedHash, Haraka512R6};
        time("`Haraka512R6`, 256", || {
            Haraka512R6::hash_many(&bytes.as_chunks().0[..256], &mut hashes)
        });
    }

    #[cfg(feature = "rijndael256")]
    {
        use rijndael256::{BlockCipherEncrypt, KeyInit, Rijndael256, cipher::Array};
        let cipher = Rijndael256::new(&Default::default());
        time("`Rijndael256`, 16 KiB", || {
            cipher.encrypt_blocks(Array::slice_as_chunks_mut(&mut bytes[..LEN]).0)
        });
    }

    #[cfg(feature = "swifftx")]
    time("`Swifftx256`, 16 KiB", || {
        <swifftx::Swifftx256 as swifftx::Digest>::digest(&bytes[..LEN])
    });

    #[cfg(feature = "sphincs-haraka")]
    {
        use sphincs_haraka::{Haraka128fSimple, Signer, SigningKey, Verifier};
        let key = SigningKey::<Haraka128fSimple>::from_seed(&[7; 48]).unwrap();
        time("signing, 128f", || key.sign(b"message"));
        let signature = key.sign(b"message");
        time("verifying, 128f", || key.as_ref().verify(b"message", &signature).unwrap());
    }
}
