//! Chunks hashed under a key, as in deduplication.

use crate::{Race, Suite, Target};
use areion::{Areion512Md, Digest, DigestMany};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use std::hint::black_box;

const KEY: [u8; 32] = [7; 32];

const BATCH: &str = "Areion512Md::hmac_many";
const PREFIXED: &str = "finalize_many, after one byte";
const ONE_BY_ONE: &str = "Hmac<Areion512Md>";
const UNKEYED: &str = "digest_many, with no key";
const HMAC_SHA_256: [&str; 3] =
    ["hmac HMAC-SHA-256", "ring HMAC-SHA-256", "aws-lc-rs HMAC-SHA-256"];
const BLAKE3: &str = "keyed BLAKE3";

const AEGIS: &str = "the MAC of AEGIS-256X4, which is no hash";

fn chunks<const COUNT: usize>(arena: &[u8], len: usize) -> [&[u8]; COUNT] {
    std::array::from_fn(|i| &arena[i * len..][..len])
}

/// Enters `mac`, and returns its tag of a fixed message.
fn enter<const COUNT: usize>(
    race: &mut Race,
    name: &str,
    mac: impl Fn(&[u8]) -> [u8; 32] + 'static,
) -> [u8; 32] {
    let (len, sample) = (race.bytes, mac(&[1; 3001]));
    race.add_batch(name, COUNT as f64, move |arena| chunks::<COUNT>(arena, len).map(&mac));
    sample
}

fn keyed_hmac<H: EagerHash>() -> impl Fn(&[u8]) -> [u8; 32] {
    let keyed = Hmac::<H>::new_from_slice(&KEY).unwrap();
    move |chunk| keyed.clone().chain_update(chunk).finalize().as_bytes()[..].try_into().unwrap()
}

fn race<const COUNT: usize>(len: usize) -> Race {
    use aws_lc_rs::hmac as aws;
    use ring::hmac as ring;
    let (mut race, mut tags) = (Race::of_size(len), [Default::default(); COUNT]);
    race.label = format!("{COUNT} of {} under a key", race.label);
    race.add_batch(BATCH, COUNT as f64, move |arena| {
        Areion512Md::hmac_many(black_box(&KEY), &chunks::<COUNT>(arena, len), black_box(&mut tags))
    });
    let (prefixed, mut tags) = (Areion512Md::new_with_prefix([0]), [Default::default(); COUNT]);
    race.add_batch(PREFIXED, COUNT as f64, move |arena| {
        prefixed.finalize_many(&chunks::<COUNT>(arena, len), black_box(&mut tags))
    });
    enter::<COUNT>(&mut race, ONE_BY_ONE, keyed_hmac::<Areion512Md>());
    race.add_batch(UNKEYED, COUNT as f64, move |arena| {
        Areion512Md::digest_many(&chunks::<COUNT>(arena, len), black_box(&mut tags))
    });
    let keys = (ring::Key::new(ring::HMAC_SHA256, &KEY), aws::Key::new(aws::HMAC_SHA256, &KEY));
    let samples = [
        enter::<COUNT>(&mut race, HMAC_SHA_256[0], keyed_hmac::<sha2::Sha256>()),
        enter::<COUNT>(&mut race, HMAC_SHA_256[1], move |chunk| {
            ring::sign(&keys.0, chunk).as_ref().try_into().unwrap()
        }),
        enter::<COUNT>(&mut race, HMAC_SHA_256[2], move |chunk| {
            aws::sign(&keys.1, chunk).as_ref().try_into().unwrap()
        }),
    ];
    assert_eq!(samples, [samples[0]; 3]);
    enter::<COUNT>(&mut race, BLAKE3, |chunk| blake3::keyed_hash(&KEY, chunk).into());
    // Whoever has the key can make its tags collide.
    let keyed = aegis::aegis256x4::Aegis256X4Mac::<32>::new(&KEY);
    enter::<COUNT>(&mut race, AEGIS, move |chunk| {
        let mut mac = keyed.clone();
        mac.update(chunk);
        mac.finalize()
    });
    race
}

pub fn suite() -> Suite {
    const ALL: &[&str] = &[BLAKE3, HMAC_SHA_256[0], HMAC_SHA_256[1], HMAC_SHA_256[2]];
    let unkeyed = ("digest_many", &[UNKEYED][..]);
    let target = |ours, against| Target { ours, against };
    Suite {
        name: "Jobs: chunks hashed under a key",
        races: vec![
            race::<64>(64),
            race::<64>(1024),
            race::<64>(8192),
            race::<64>(16384),
            race::<64>(65536),
            race::<3>(8192),
            race::<1>(8192),
        ],
        targets: vec![
            target(BATCH, ("the best keyed hash", ALL)),
            target(BATCH, ("the MAC of AEGIS", &[AEGIS])),
            target(BATCH, ("the best HMAC-SHA-256", &HMAC_SHA_256)),
            target(BATCH, ("a loop over Hmac", &[ONE_BY_ONE])),
            target(BATCH, unkeyed),
            target(PREFIXED, unkeyed),
            target(ONE_BY_ONE, ("the best keyed hash", ALL)),
        ],
    }
}
