//! The calls that the sweep takes through their sizes.

use super::Curve;
use crate::whole_files::{FILE_CALLS, input_of};
use areion::{Areion256Opp, Areion512Md, Digest, DigestMany, FixedHash};
use rijndael256::cipher::{Array, KeyIvInit, StreamCipher};
use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt, Rijndael256};
use rocca::aead::Tag;
use rocca::{AeadBatch, KeyInit, Packet, RoccaS};
use std::collections::BTreeSet;

const LONGEST: usize = 64 << 20;
/// Calls that run at less than 3 GB/s stop here, long after their last change of path.
const LONGEST_IF_SLOW: usize = 1 << 20;

/// Every count up to 70, and then each power of two up to `most`.
fn counts(most: usize) -> BTreeSet<usize> {
    (1..=70).chain((7..).map(|power| 1 << power).take_while(|&count| count <= most)).collect()
}

/// Every length up to 70, both sides of each block and group, and each power of two up to `most`.
fn lengths(most: usize) -> BTreeSet<usize> {
    let blocks = (96..=1024).step_by(32).chain((1..=17).map(|chunks| chunks * 16384));
    let edges = blocks.chain([1536, 2048, 4096, 8192]).flat_map(|len| [len - 1, len, len + 1]);
    counts(most).into_iter().chain(edges).chain([0]).filter(|&len| len <= most).collect()
}

/// The input and the output of a call, at a distance that is no multiple of a page.
fn halves(arena: &mut [u8], len: usize) -> (&[u8], &mut [u8]) {
    let (input, output) = arena.split_at_mut(len.next_multiple_of(4096) + 2048);
    (&input[..len], output)
}

pub(super) fn copy() -> Curve {
    Curve::new("a plain copy", 1, (12..=26).map(|power| 1 << power), |len| {
        move |arena: &mut [u8]| {
            let (input, output) = halves(arena, len);
            output[..len].copy_from_slice(input);
        }
    })
}

fn aead<A: AeadBatch + Clone + 'static>(name: &str) -> Vec<Curve> {
    let cipher = A::new(&Default::default());
    let encrypt = |len| {
        let cipher = cipher.clone();
        move |arena: &mut [u8]| {
            cipher.encrypt_inout_detached(&Default::default(), b"", (&mut arena[..len]).into())
        }
    };
    let mut curves =
        vec![Curve::new(format!("{name}, encrypting bytes"), 1, lengths(LONGEST), encrypt)];
    curves.push(Curve::new(format!("{name}, decrypting bytes"), 1, lengths(LONGEST), |len| {
        let (cipher, mut sealed) = (cipher.clone(), vec![0; len]);
        let tag = encrypt(len)(&mut sealed).unwrap();
        move |arena: &mut [u8]| {
            let buffer = rocca::aead::inout::InOutBuf::new(&sealed, &mut arena[..len]).unwrap();
            cipher.decrypt_inout_detached(&Default::default(), b"", buffer, &tag).unwrap();
        }
    }));
    let batch = |count: usize, len: usize| {
        let (cipher, mut tags) = (cipher.clone(), vec![Tag::<A>::default(); count]);
        move |arena: &mut [u8]| {
            let packets = arena.chunks_mut(len.max(1)).zip(&mut tags);
            A::encrypt_batch(packets.map(|(body, tag)| {
                Packet::new(&cipher, &Default::default(), b"", &mut body[..len], tag)
            }))
        }
    };
    for len in [64, 1408] {
        curves.push(Curve::new(
            format!("{name}, encrypting packets of {len} B"),
            len,
            counts(LONGEST / 1408),
            |n| batch(n, len),
        ));
        curves.push(Curve::new(
            format!("{name}, decrypting packets of {len} B"),
            len,
            counts(LONGEST / 1408),
            |count| {
                let (cipher, mut sealed) = (cipher.clone(), vec![0; len]);
                let tag = encrypt(len)(&mut sealed).unwrap();
                let sealed = sealed.repeat(count);
                move |arena: &mut [u8]| {
                    let packets = sealed.chunks(len).zip(arena.chunks_mut(len));
                    let packets = packets.map(|(from, to)| {
                        Packet::to_decrypt(&cipher, &Default::default(), b"", from, to, &tag)
                    });
                    assert!(A::decrypt_batch(packets).all(|it| it.is_ok()));
                }
            },
        ));
    }
    curves.push(Curve::new(
        format!("{name}, encrypting 16 packets of so many bytes"),
        16,
        lengths(16384),
        |len| batch(16, len),
    ));
    curves
}

fn digest<H: Digest>(name: &str) -> Curve {
    Curve::new(format!("{name}, bytes"), 1, lengths(LONGEST_IF_SLOW), |len| {
        move |arena: &mut [u8]| H::digest(&arena[..len])
    })
}

fn digest_many() -> Vec<Curve> {
    let many = |count: usize, len: usize, is_keyed: bool| {
        let messages: Vec<_> = (0..count).map(|_| vec![1; len]).collect();
        let (mut digests, mut tags) =
            (vec![Default::default(); count], vec![Default::default(); count]);
        move |_: &mut [u8]| match is_keyed {
            true => Areion512Md::hmac_many(&[7; 32], &messages, &mut tags),
            false => Areion512Md::digest_many(&messages, &mut digests),
        }
    };
    let mut curves = vec![];
    for (call, is_keyed) in [("digest_many", false), ("hmac_many", true)] {
        for len in [64, 1024] {
            curves.push(Curve::new(
                format!("{call}, messages of {len} B"),
                len,
                counts(16384),
                |n| many(n, len, is_keyed),
            ));
        }
        curves.push(Curve::new(
            format!("{call}, 16 messages of so many bytes"),
            16,
            lengths(16384),
            |len| many(16, len, is_keyed),
        ));
    }
    curves
}

fn fixed<H: FixedHash<N>, const N: usize>(name: &str) -> Curve {
    Curve::new(format!("{name}, inputs"), N, counts(LONGEST / N), |count| {
        move |arena: &mut [u8]| {
            let (inputs, outputs) = halves(arena, count * N);
            H::hash_many(inputs.as_chunks().0, &mut outputs.as_chunks_mut().0[..count])
        }
    })
}

fn rijndael() -> [Curve; 3] {
    let blocks = |name, call: fn(&Rijndael256, &mut [_])| {
        Curve::new(name, 32, counts(LONGEST / 32), |count| {
            let cipher = Rijndael256::new(&Default::default());
            move |arena: &mut [u8]| {
                call(&cipher, Array::slice_as_chunks_mut(&mut arena[..32 * count]).0)
            }
        })
    };
    let counter_mode =
        Curve::new("Rijndael256 in the crate ctr, blocks", 32, counts(LONGEST / 32), |count| {
            let mut stream =
                ctr::Ctr64BE::<Rijndael256>::new(&Default::default(), &Default::default());
            move |arena: &mut [u8]| stream.apply_keystream(&mut arena[..32 * count])
        });
    [
        blocks("Rijndael256, encrypting blocks", Rijndael256::encrypt_blocks),
        blocks("Rijndael256, decrypting blocks", Rijndael256::decrypt_blocks),
        counter_mode,
    ]
}

fn files() -> [Curve; 4] {
    FILE_CALLS.map(|(name, opens, call)| {
        Curve::new(format!("a file, {name}"), 1, lengths(LONGEST), |len| {
            let input = input_of(opens, len);
            move |arena: &mut [u8]| call(input, arena)
        })
    })
}

pub(super) fn all() -> Vec<Curve> {
    let mut curves = aead::<RoccaS>("RoccaS");
    curves.extend(aead::<Areion256Opp>("Areion256Opp"));
    curves.extend([
        digest::<Areion512Md>("Areion512Md"),
        digest::<aes_hashes::DaviesMeyer>("DaviesMeyer"),
        digest::<swifftx::Swifftx256>("Swifftx256"),
        fixed::<areion::Areion256Dm, 32>("Areion256Dm"),
        fixed::<areion::Areion512Dm, 64>("Areion512Dm"),
        fixed::<haraka::Haraka256, 32>("Haraka256"),
        fixed::<haraka::Haraka512R6, 64>("Haraka512R6"),
        fixed::<simpira::Simpira256Dm, 32>("Simpira256Dm"),
    ]);
    curves.extend(digest_many().into_iter().chain(rijndael()).chain(files()));
    curves
}
