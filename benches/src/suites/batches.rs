//! One message in each lane, against the peers' single calls on the same messages.

use super::aeads::{GCM, IPSEC_MB};
use super::hashes::SHA_256;
use super::peers::*;
use super::shapes::{cut, random};
use crate::bounds::ISSUE_LIMIT;
use crate::native::{HIAE, NATIVE};
use crate::{Goals, Race, Suite, Target};
use areion::{Areion512Md, Digest, DigestMany};
use rocca::aead::Tag;
use rocca::{AeadMany, KeyInit, Packet, RoccaS};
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

fn enter_loop<S: Sealer, const N: usize>(race: &mut Race, name: &str, lengths: [usize; N]) {
    let sealer = S::new();
    race.add_batch(name, N as f64, move |arena| {
        cut(arena, lengths, 0).map(|buffer| sealer.seal(buffer))
    });
}

fn packets<const N: usize>(label: &str, lengths: [usize; N]) -> Race {
    let mut race = named(label, lengths);
    let ciphers: [_; N] = from_fn(|i| RoccaS::new(&[i as u8; 32].into()));
    let mut tags = [Tag::<RoccaS>::default(); N];
    let mut call = move |arena: &mut [u8], batch: fn(&mut [Packet<'_, RoccaS>]) -> _| {
        let mut parts = ciphers.iter().zip(&mut tags);
        let mut packets = cut(arena, lengths, 0).map(|buffer| {
            let (cipher, tag) = parts.next().unwrap();
            Packet::new(cipher, &Default::default(), AD, buffer, tag)
        });
        assert_eq!(batch(&mut packets), Ok(()));
    };
    let mut round_trip = call.clone();
    race.add_batch("encrypt_many", N as f64, move |arena| call(arena, RoccaS::encrypt_many));
    // A round trip restores the buffers without a copy, which would dwarf large batches.
    race.add_batch("encrypt_many, then decrypt_many", N as f64, move |arena| {
        round_trip(arena, RoccaS::encrypt_many);
        round_trip(arena, RoccaS::decrypt_many);
    });
    race.add_combination("decrypt_many", "encrypt_many, then decrypt_many", -1.0, "encrypt_many");
    enter_loop::<RustCrypto<RoccaS>, N>(&mut race, "RoccaS, single calls", lengths);
    enter_loop::<AwsLc, N>(&mut race, GCM.1[0], lengths);
    enter_loop::<Ring, N>(&mut race, GCM.1[1], lengths);
    #[cfg(feature = "ipsec-mb")]
    enter_loop::<crate::ipsec_mb::IpsecMb, N>(&mut race, IPSEC_MB, lengths);
    enter_loop::<Aegis256, N>(&mut race, "AEGIS-256", lengths);
    enter_loop::<Aegis256X2, N>(&mut race, "AEGIS-256X2", lengths);
    enter_loop::<Aegis256X4, N>(&mut race, "AEGIS-256X4", lengths);
    enter_loop::<Aegis128X2, N>(&mut race, "AEGIS-128X2", lengths);
    enter_loop::<Aegis128X4, N>(&mut race, "AEGIS-128X4", lengths);
    if let Some(native) = &*NATIVE {
        // One output buffer serves all, so that it costs little cache.
        let mut output = vec![0; lengths.into_iter().max().unwrap()];
        race.add_batch(HIAE, N as f64, move |arena| {
            cut(arena, lengths, 0)
                .map(|buffer| (native.hiae_encrypt)(buffer, &mut output[..buffer.len()]))
        });
    }
    let rounds: usize = lengths.iter().map(|len| 33 * 6 + len.div_ceil(32) * 8).sum();
    race.add_issue_limit(rounds / N);
    race
}

const NO_LOSS: Goals = &[
    ("1 of 64 B", [0.9; 3]),
    ("2 of 0 B", [0.9; 3]),
    ("3 of 64 B", [0.9; 3]),
    ("1 huge, 15 tiny", [0.95; 3]),
    ("Random", [0.95; 3]),
];

fn skewed() -> [usize; 16] {
    from_fn(|i| if i == 5 { 65536 } else { 20 })
}

pub fn aead() -> Suite {
    let mut races: Vec<_> = super::aeads::SIZES.map(|size| packets("", [size; 16])).into();
    races.extend([
        packets("IMIX", imix()),
        packets("Random", random::<48>(1500, 1)),
        packets("1 of 64 B", [64]),
        packets("2 of 0 B", [0; 2]),
        packets("3 of 64 B", [64; 3]),
        packets("1 huge, 15 tiny", skewed()),
    ]);
    const KEYS_256: &[&str] =
        &[GCM.1[0], GCM.1[1], IPSEC_MB, "AEGIS-256", "AEGIS-256X2", "AEGIS-256X4", HIAE];
    let target = |against, goals| Target { ours: "encrypt_many", against, goals };
    Suite {
        name: "Batches of packets",
        races,
        targets: vec![
            target(
                ("256-bit keys", KEYS_256),
                &[
                    ("64 B", [1.9, 2.0, 1.45]),
                    ("1536 B", [1.55, 2.0, 1.8]),
                    ("16 KiB", [1.15, 1.5, 1.5]),
                    ("IMIX", [1.45, 2.0, 1.5]),
                    ("Random", [1.15, 1.5, 1.5]),
                ],
            ),
            target(
                ("AEGIS-128X", &["AEGIS-128X2", "AEGIS-128X4"]),
                &[
                    ("64 B", [1.0; 3]),
                    ("256 B", [1.0; 3]),
                    ("1536 B", [1.0; 3]),
                    ("4 KiB", [1.0; 3]),
                    ("16 KiB", [0.8, 0.8, 1.0]),
                ],
            ),
            target(("single calls", &["RoccaS, single calls"]), NO_LOSS),
            target(("the issue limit", &[ISSUE_LIMIT]), &[]),
            Target {
                ours: "decrypt_many",
                against: ("encrypt_many", &["encrypt_many"]),
                goals: &[
                    ("64 B", [0.8; 3]),
                    ("1536 B", [0.8; 3]),
                    ("16 KiB", [0.8; 3]),
                    ("IMIX", [0.8; 3]),
                ],
            },
        ],
        ..Suite::default()
    }
}

const SHA_256_IN_LANES: &str = "ipsec-mb SHA-256, in lanes";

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
    race.add_batch(SHA_256.1[0], N as f64, move |arena| {
        cut(arena, lengths, 0).map(sha2::Sha256::digest)
    });
    #[cfg(feature = "ipsec-mb")]
    {
        let (library, mut digests) = (crate::ipsec_mb::IpsecMb::new(), [[0; 32]; N]);
        race.add_batch(SHA_256_IN_LANES, N as f64, move |arena| {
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
        messages("1 of 64 B", [64]),
        messages("2 of 0 B", [0; 2]),
        messages("3 of 64 B", [64; 3]),
        messages("1 huge, 15 tiny", skewed()),
    ]);
    let target = |against, goals| Target { ours: "digest_many", against, goals };
    Suite {
        name: "Batches of messages",
        races,
        targets: vec![
            target(
                SHA_256,
                &[("64 B", [3.5, 5.0, 2.8]), ("1 KiB", [4.0, 5.0, 2.3]), ("IMIX", [3.3, 4.0, 2.0])],
            ),
            target(("ipsec-mb", &[SHA_256_IN_LANES]), &[]),
            target(("single calls", &["Areion512Md, single calls"]), NO_LOSS),
            target(("the issue limit", &[ISSUE_LIMIT]), &[]),
        ],
        ..Suite::default()
    }
}
