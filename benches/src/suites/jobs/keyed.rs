//! 64 chunks hashed under a key, as in deduplication.

use crate::goals::{Goals, vaes};
use crate::{Race, Suite, Target};
use areion::{Areion512Md, Digest, DigestMany};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use std::hint::black_box;

const KEY: [u8; 32] = [7; 32];
const COUNT: usize = 64;

const BATCH: &str = "Areion512Md::hmac_many";
const PREFIXED: &str = "finalize_many, after one byte";
const ONE_BY_ONE: &str = "Hmac<Areion512Md>";
const UNKEYED: &str = "digest_many, with no key";
const HMAC_SHA_256: [&str; 3] =
    ["hmac HMAC-SHA-256", "ring HMAC-SHA-256", "aws-lc-rs HMAC-SHA-256"];
const BLAKE3: &str = "keyed BLAKE3";

fn chunks(arena: &[u8], len: usize) -> [&[u8]; COUNT] {
    std::array::from_fn(|i| &arena[i * len..][..len])
}

/// Enters `mac`, and returns its tag of a fixed message.
fn enter(race: &mut Race, name: &str, mac: impl Fn(&[u8]) -> [u8; 32] + 'static) -> [u8; 32] {
    let (len, sample) = (race.bytes, mac(&[1; 3001]));
    race.add_batch(name, COUNT as f64, move |arena| chunks(arena, len).map(&mac));
    sample
}

fn keyed_hmac<H: EagerHash>() -> impl Fn(&[u8]) -> [u8; 32] {
    let keyed = Hmac::<H>::new_from_slice(&KEY).unwrap();
    move |chunk| keyed.clone().chain_update(chunk).finalize().as_bytes()[..].try_into().unwrap()
}

fn race(len: usize) -> Race {
    use aws_lc_rs::hmac as aws;
    use ring::hmac as ring;
    let (mut race, mut tags) = (Race::of_size(len), [Default::default(); COUNT]);
    race.label += " under a key";
    race.add_batch(BATCH, COUNT as f64, move |arena| {
        Areion512Md::hmac_many(black_box(&KEY), &chunks(arena, len), black_box(&mut tags))
    });
    let prefixed = Areion512Md::new_with_prefix([0]);
    race.add_batch(PREFIXED, COUNT as f64, move |arena| {
        prefixed.finalize_many(&chunks(arena, len), black_box(&mut tags))
    });
    enter(&mut race, ONE_BY_ONE, keyed_hmac::<Areion512Md>());
    race.add_batch(UNKEYED, COUNT as f64, move |arena| {
        Areion512Md::digest_many(&chunks(arena, len), black_box(&mut tags))
    });
    let keys = (ring::Key::new(ring::HMAC_SHA256, &KEY), aws::Key::new(aws::HMAC_SHA256, &KEY));
    let samples = [
        enter(&mut race, HMAC_SHA_256[0], keyed_hmac::<sha2::Sha256>()),
        enter(&mut race, HMAC_SHA_256[1], move |chunk| {
            ring::sign(&keys.0, chunk).as_ref().try_into().unwrap()
        }),
        enter(&mut race, HMAC_SHA_256[2], move |chunk| {
            aws::sign(&keys.1, chunk).as_ref().try_into().unwrap()
        }),
    ];
    assert_eq!(samples, [samples[0]; 3]);
    enter(&mut race, BLAKE3, |chunk| blake3::keyed_hash(&KEY, chunk).into());
    race
}

pub fn suite() -> Suite {
    const ALL: &[&str] = &[BLAKE3, HMAC_SHA_256[0], HMAC_SHA_256[1], HMAC_SHA_256[2]];
    const SHORT: &str = "64 B under a key";
    const LONG: &str = "8 KiB under a key";
    let unkeyed = ("digest_many", &[UNKEYED][..]);
    let target = |ours, against, goals: Goals| Target { ours, against, goals };
    Suite {
        name: "Jobs: chunks hashed under a key",
        races: [64, 8192].map(race).into(),
        targets: vec![
            target(BATCH, ("the best rival", ALL), &[]),
            target(BATCH, ("the best HMAC-SHA-256", &HMAC_SHA_256), &[]),
            target(
                BATCH,
                ("a loop over Hmac", &[ONE_BY_ONE]),
                const { &[(SHORT, vaes(2.0)), (LONG, vaes(3.3))] },
            ),
            target(BATCH, unkeyed, const { &[(SHORT, vaes(0.45)), (LONG, vaes(0.9))] }),
            target(PREFIXED, unkeyed, const { &[(SHORT, vaes(0.7)), (LONG, vaes(0.9))] }),
            target(ONE_BY_ONE, ("the best rival", ALL), &[]),
        ],
    }
}
