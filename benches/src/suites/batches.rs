//! One message in each lane, against the rivals' single calls on the same messages.

use super::shapes::{cut, random};
use crate::bounds::ISSUE_LIMIT;
use crate::rivals::{self, Cipher, SHA_256};
use crate::{Race, Suite, Target};
use areion::{Areion512Md, Digest, DigestMany};
use calls::sealer::AD;
use rocca::aead::Tag;
use rocca::{AeadBatch, KeyInit, Packet, RoccaS};
use std::array::from_fn;

/// 40, 576 and 1500 bytes in the proportion 7:4:1, shuffled.
pub fn imix() -> [usize; 48] {
    let mut lengths = from_fn(|i| [[40; 7].as_slice(), &[576; 4], &[1500]].concat()[i % 12]);
    fastrand::Rng::with_seed(1).shuffle(&mut lengths);
    lengths
}

pub fn named<const N: usize>(label: &str, lengths: [usize; N]) -> Race {
    if label.is_empty() {
        Race::of_size(lengths[0])
    } else {
        Race::new(label, lengths.iter().sum::<usize>() / N)
    }
}

fn enter_loop<const N: usize>(race: &mut Race, cipher: Cipher, lengths: [usize; N]) {
    let (key, mut tags) = ((cipher.new)(0), [[0; 32]; N]);
    race.add_batch(cipher.name, N as f64, move |arena| {
        let (messages, spare) = arena.split_at_mut(1 << 20);
        for (message, tag) in cut(messages, lengths, 0).into_iter().zip(&mut tags) {
            key.seal(cipher.buffer(message, spare), tag);
        }
    });
}

fn packets<const N: usize>(label: &str, lengths: [usize; N]) -> Race {
    let mut race = named(label, lengths);
    let ciphers: [_; N] = from_fn(|i| RoccaS::new(&[i as u8; 32].into()));
    let mut tags = [Tag::<RoccaS>::default(); N];
    let mut call = move |arena: &mut [u8], decrypts: bool| {
        let parts = cut(arena, lengths, 0).into_iter().zip(ciphers.iter().zip(&mut tags));
        let packets = parts.map(|(buffer, (cipher, tag))| {
            Packet::new(cipher, &Default::default(), AD, buffer, tag)
        });
        match decrypts {
            true => RoccaS::decrypt_batch(packets).for_each(|result| assert!(result.is_ok())),
            false => RoccaS::encrypt_batch(packets).unwrap(),
        }
    };
    let mut round_trip = call.clone();
    race.add_batch("encrypt_batch", N as f64, move |arena| call(arena, false));
    // A round trip restores the buffers without a copy, which would dwarf large batches.
    race.add_batch("encrypt_batch, then decrypt_batch", N as f64, move |arena| {
        round_trip(arena, false);
        round_trip(arena, true);
    });
    race.add_combination(
        "decrypt_batch",
        "encrypt_batch, then decrypt_batch",
        -1.0,
        "encrypt_batch",
    );
    for cipher in [vec![Cipher::rocca_s("RoccaS, single calls")], rivals::aeads()].concat() {
        enter_loop(&mut race, cipher, lengths);
    }
    let rounds: usize = lengths.iter().map(|len| 33 * 6 + len.div_ceil(32) * 8).sum();
    race.add_issue_limit(rounds / N);
    race
}

fn skewed() -> [usize; 16] {
    from_fn(|i| if i == 5 { 65536 } else { 20 })
}

pub fn aead() -> Suite {
    let mut races: Vec<_> = super::aeads::SIZES.map(|size| packets("", [size; 16])).into();
    races.extend([
        packets("IMIX", imix()),
        packets("Random", random::<48>(1500, 1)),
        packets("1 huge, 15 tiny", skewed()),
    ]);
    let target = |against| Target { ours: "encrypt_batch", against };
    Suite {
        name: "Batches of packets",
        races,
        targets: vec![
            target(rivals::KEYS_256),
            target(rivals::GCM),
            target(rivals::AEGIS_128X),
            target(("single calls", &["RoccaS, single calls"])),
            target(("the issue limit", &[ISSUE_LIMIT])),
            Target { ours: "decrypt_batch", against: ("encrypt_batch", &["encrypt_batch"]) },
        ],
    }
}

fn messages<const N: usize>(label: &str, lengths: [usize; N]) -> Race {
    let mut race = named(label, lengths);
    let mut digests = [Default::default(); N];
    race.add_batch("digest_many", N as f64, move |arena| {
        Areion512Md::digest_many(&cut(arena, lengths, 0), std::hint::black_box(&mut digests))
            .unwrap();
    });
    race.add_batch("Areion512Md, single calls", N as f64, move |arena| {
        cut(arena, lengths, 0).map(Areion512Md::digest)
    });
    if lengths == [64; N] {
        let (hash, mut digests) = (rivals::hashtree(), vec![0; 32 * N]);
        race.add_batch(rivals::HASHTREE, N as f64, move |arena| {
            hash(&arena[..64 * N], &mut digests)
        });
    }
    for (name, hash) in rivals::sha_256s().into_iter().chain([(rivals::BLAKE3.0, rivals::blake3())])
    {
        race.add_batch(name, N as f64, move |arena| {
            cut(arena, lengths, 0).map(|bytes| hash(bytes))
        });
    }
    #[cfg(feature = "ipsec-mb")]
    {
        let (library, mut digests) = (rivals::ipsec_mb::Lanes::start(), [[0; 32]; N]);
        race.add_batch(rivals::SHA_256_IN_LANES, N as f64, move |arena| {
            library.sha256_many(cut(arena, lengths, 0), &mut digests);
        });
    }
    race.add_issue_limit(lengths.iter().map(|len| 75 * (len + 9).div_ceil(32)).sum::<usize>() / N);
    race
}

pub fn hash() -> Suite {
    let mut races: Vec<_> = super::hashes::SIZES.map(|size| messages("", [size; 64])).into();
    races.extend([
        messages("IMIX", imix()),
        messages("Random", random::<48>(1500, 1)),
        messages("1 huge, 15 tiny", skewed()),
    ]);
    let target = |against| Target { ours: "digest_many", against };
    Suite {
        name: "Batches of messages",
        races,
        targets: vec![
            target(SHA_256),
            target(rivals::BLAKE3),
            target(("single calls", &["Areion512Md, single calls"])),
            target(("the issue limit", &[ISSUE_LIMIT])),
        ],
    }
}
