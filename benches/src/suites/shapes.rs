//! Batches that are awkward for lanes, each against single calls on the same buffers.

use crate::{Race, Suite, Target};
use areion::{Areion256Opp, Areion512Md, Digest, DigestMany};
use rocca::aead::Tag;
use rocca::aead::inout::InOutBuf;
use rocca::{AeadBatch, AeadInOut, KeyInit, Packet, Rocca2023, RoccaS};
use std::array::from_fn;
use std::hint::black_box;

static AD: [u8; 4096] = [0x17; 4096];

const AGAINST: (&str, &[&str]) = ("single calls", &["single calls"]);

/// Buffers of the given lengths. Each starts `gap` bytes after the next free cache line.
pub fn cut<const N: usize>(
    mut arena: &mut [u8],
    lengths: [usize; N],
    gap: usize,
) -> [&mut [u8]; N] {
    lengths.map(|len| &mut arena.split_off_mut(..len.next_multiple_of(64) + gap).unwrap()[..len])
}

/// Lengths below `limit`.
pub fn random<const N: usize>(limit: usize, seed: u64) -> [usize; N] {
    let mut rng = fastrand::Rng::with_seed(seed);
    from_fn(|_| rng.usize(..limit))
}

fn packets<A: AeadBatch + Clone + 'static, const N: usize>(
    label: &str,
    lengths: [usize; N],
    ad_lengths: [usize; N],
    gap: usize,
) -> Race {
    let mut race = Race::new(label, lengths.iter().sum::<usize>() / N);
    let (cipher, nonce) = (A::new(&Default::default()), Default::default());
    let (single, mut tags): (_, [Tag<A>; N]) = (cipher.clone(), from_fn(|_| Default::default()));
    race.add_batch("batch", N as f64, move |arena| {
        let mut parts = tags.iter_mut().zip(ad_lengths);
        A::encrypt_batch(cut(arena, lengths, gap).into_iter().map(|buffer| {
            let (tag, ad_len) = parts.next().unwrap();
            Packet::new(&cipher, &nonce, &AD[..ad_len], buffer, tag)
        }))
    });
    race.add_batch("single calls", N as f64, move |arena| {
        let mut ad_lengths = ad_lengths.into_iter();
        cut(arena, lengths, gap).map(|buffer| {
            let ad = &AD[..ad_lengths.next().unwrap()];
            single.encrypt_inout_detached(&Default::default(), ad, buffer.into())
        })
    });
    race
}

pub fn ragged() -> Suite {
    let tripling = [20, 300, 900, 2700];
    let races = vec![
        packets::<RoccaS, 256>("256 random", random(1500, 1), [13; _], 0),
        packets::<RoccaS, 8>("8 random", random(1500, 2), [13; _], 0),
        packets::<RoccaS, 4>("4 random", random(1500, 3), [13; _], 0),
        packets::<RoccaS, 8>("8 of 16 KiB", [16384; _], [13; _], 0),
        packets::<Rocca2023, 8>("8 of 16 KiB, Rocca2023", [16384; _], [13; _], 0),
        packets::<RoccaS, 4>("4 empty", [0; _], [0; _], 0),
        packets::<RoccaS, 5>("5 in steps of 220 B", from_fn(|i| 220 * i), [13; _], 0),
        packets::<RoccaS, 4>("4 of 20 B to 2700 B", tripling, [13; _], 0),
        packets::<RoccaS, 4>("the same, with ragged AD", tripling, [0, 900, 300, 2700], 0),
        packets::<RoccaS, 16>(
            "1 huge, 15 tiny",
            from_fn(|i| if i == 5 { 65536 } else { 20 }),
            [13; _],
            0,
        ),
        packets::<RoccaS, 48>("48 with random AD alone", [0; _], random(1500, 2), 0),
        packets::<RoccaS, 48>("48 with both random", random(1500, 1), random(1500, 2), 0),
        packets::<RoccaS, 48>("the same below 300 B", random(300, 1), random(300, 2), 0),
    ];
    let targets = vec![Target { ours: "batch", against: AGAINST }];
    Suite { name: "Ragged batches of RoccaS", races, targets }
}

fn messages(label: &str, gap: usize) -> Race {
    let (mut race, mut digests) = (Race::new(label, 4096), [Default::default(); 16]);
    race.add_batch("batch", 16.0, move |arena| {
        Areion512Md::digest_many(&cut(arena, [4096; 16], gap), black_box(&mut digests))
    });
    race.add_batch("single calls", 16.0, move |arena| {
        cut(arena, [4096; 16], gap).map(Areion512Md::digest)
    });
    race
}

fn two_buffers<A: AeadInOut + KeyInit + 'static>(label: &str, gap: usize) -> Race {
    let (mut race, cipher) = (Race::new(label, 4096), A::new(&Default::default()));
    race.add("single calls", move |arena| {
        let [input, output] = cut(arena, [4096; 2], gap);
        cipher.encrypt_inout_detached(
            &Default::default(),
            &AD[..13],
            InOutBuf::new(input, output).unwrap(),
        )
    });
    race
}

/// A load waits for an earlier store whose address has the same low 12 bits.
pub fn distances() -> Suite {
    let races = [("equal", 0), ("16 B apart", 16), ("320 B apart", 320)].map(|(name, gap)| {
        [
            packets::<RoccaS, 16>(&format!("encrypt_batch, {name}"), [4096; _], [13; _], gap),
            messages(&format!("digest_many, {name}"), gap),
            two_buffers::<RoccaS>(&format!("RoccaS to a second buffer, {name}"), gap),
            two_buffers::<Areion256Opp>(&format!("Areion256Opp to a second buffer, {name}"), gap),
        ]
    });
    Suite {
        name: "Buffers of 4 KiB, by their distance modulo 4096",
        races: races.into_iter().flatten().collect(),
        targets: vec![Target { ours: "batch", against: AGAINST }],
    }
}
