//! Each kernel on 16 KiB, against the least time that the hardware allows it.
//!
//! That is its longest dependency chain, at the latencies that this run measures. Modes
//! whose blocks are independent are held to the AES issue limit instead.

use super::hashes::enter;
use crate::bounds::{BOUND, CYCLE_PER_BYTE, Chain, ISSUE_LIMIT, NARROW_LIMIT};
use crate::{Race, Suite, Target};
use aes_hashes::*;
use areion::{Areion256Opp, Areion512Opp};
use calls::sealer::AD;
use haraka::{ExtendableOutput, HarakaS};
use perm_hash::__internal::Compression;
use rocca::aead::array::typenum::Unsigned;
use rocca::aead::inout::InOutBuf;
use rocca::{AeadInOut, KeyInit, Rocca2023, RoccaS};

const SIZE: usize = 16384;

/// Encryption and decryption. The latter reads a buffer of its own, so no copy is timed.
fn aead<A: AeadInOut + KeyInit + Clone + 'static>(name: &str) -> [Race; 2] {
    let (sealer, mut ciphertext) = (A::new(&Default::default()), vec![0; SIZE]);
    let (opener, nonce) = (sealer.clone(), Default::default());
    let tag = sealer.encrypt_inout_detached(&nonce, AD, ciphertext.as_mut_slice().into()).unwrap();
    let [mut encryption, mut decryption] =
        [name, &format!("{name}, decrypting")].map(|label| Race::new(label, SIZE));
    encryption.add("ours", move |arena| {
        sealer.encrypt_inout_detached(&Default::default(), AD, (&mut arena[..SIZE]).into())
    });
    decryption.add("ours", move |arena| {
        let buffer = InOutBuf::new(&ciphertext, &mut arena[..SIZE]).unwrap();
        opener.decrypt_inout_detached(&nonce, AD, buffer, &tag).unwrap();
    });
    [encryption, decryption]
}

/// `steps` updates start and end a message. The chains are those of such an update, and of a block
/// in each direction, as rounds and other operations.
fn rocca<A: AeadInOut + KeyInit + Clone + 'static>(
    name: &str,
    [steps, rounds_in_step]: [f64; 2],
    [update, blocks @ ..]: [[f64; 2]; 3],
) -> [Race; 2] {
    let mut races = aead::<A>(name);
    for (race, block) in races.iter_mut().zip(blocks) {
        let [rounds, others] = [0, 1].map(|i| steps * update[i] + (SIZE / 32) as f64 * block[i]);
        // Two XORs in a row move the value only once.
        let pairs = steps * update[1] + (SIZE / 32) as f64 * block[1].min(1.0);
        race.add_bound(Chain { rounds, others, pairs });
        race.add_narrow_limit(rounds_in_step * (SIZE / 32) as f64);
    }
    races
}

/// `rounds` are those of 32 bytes in each direction.
fn opp<A: AeadInOut + KeyInit + Clone + 'static>(name: &str, rounds: [f64; 2]) -> [Race; 2] {
    let mut races = aead::<A>(name);
    for (race, rounds) in races.iter_mut().zip(rounds) {
        race.add_issue_limit((rounds * (SIZE / 32) as f64) as usize);
    }
    races
}

/// The chain is that of a block.
fn hash<H: Digest + Compression>(name: &str, rounds: f64, others: f64, pairs: f64) -> Race {
    let mut race = Race::new(name, SIZE);
    enter::<H>(&mut race, "ours");
    let blocks = (SIZE / H::Block::USIZE + 1) as f64;
    race.add_bound(Chain {
        rounds: blocks * rounds,
        others: blocks * others,
        pairs: blocks * pairs,
    });
    race
}

fn haraka_s() -> Race {
    let mut race = Race::new("HarakaS", SIZE);
    race.add("ours", |arena| {
        HarakaS::digest_xof(&arena[..SIZE], std::hint::black_box(&mut [0; 32]))
    });
    let blocks = (SIZE / 32 + 1) as f64;
    race.add_bound(Chain { rounds: blocks * 10.0, others: blocks * 11.0, pairs: blocks * 5.0 });
    race
}

fn suite(name: &'static str, races: Vec<Race>) -> Suite {
    let against = ("the bound", &[BOUND, ISSUE_LIMIT][..]);
    // A bound leaves out the conflicts over ports, which no code can avoid.
    let targets = [against, ("the limit of one lane", &[NARROW_LIMIT])]
        .map(|against| Target { ours: "ours", against })
        .into();
    Suite { name, races, targets }
}

fn latency() -> Suite {
    let mut race = Race::new("one round", 1);
    race.add_latency("latency", 1.0);
    race.add_pairs("latency with an XOR", 1.0);
    race.add_issue_limit(1);
    race.add_cycles(CYCLE_PER_BYTE, 1.0);
    Suite { name: "The AES round; a byte stands for a round", races: vec![race], targets: vec![] }
}

pub fn all() -> [Suite; 4] {
    // The plaintext passes two XORs on its way to the next round, or one that takes three words.
    let xors = if aes_round::backend_name() == "vaes512" { 1.0 } else { 2.0 };
    let aeads = [
        rocca::<RoccaS>("RoccaS", [33.0, 8.0], [[6.0 / 7.0, 1.0 / 7.0], [1.0, 0.0], [1.0, xors]]),
        rocca::<Rocca2023>("Rocca2023", [41.0, 6.0], [[0.8, 0.2], [0.8, 0.2], [1.0, 1.0]]),
        opp::<Areion256Opp>("Areion256Opp", [30.0, 30.0]),
        opp::<Areion512Opp>("Areion512Opp", [37.5, 30.0]),
    ];
    let on_permutations = vec![
        hash::<areion::Areion512Md>("Areion512Md", 19.0, 2.0, 1.0),
        hash::<simpira::Simpira512Md>("Simpira512Md", 30.0, 2.0, 1.0),
        hash::<haraka::Haraka512Md>("Haraka512Md", 10.0, 12.0, 5.0),
        haraka_s(),
    ];
    let on_ciphers = vec![
        hash::<AbreastDm>("AbreastDm", 14.0, 6.0, 1.0),
        hash::<DaviesMeyer>("DaviesMeyer", 14.0, 30.0, 14.0),
        hash::<Hirose>("Hirose", 14.0, 6.0, 1.0),
        hash::<KnudsenPreneel>("KnudsenPreneel", 14.0, 9.0, 1.0),
        hash::<LaneStar>("LaneStar", 28.0, 65.0, 28.0),
        hash::<Lp231>("Lp231", 28.0, 69.0, 28.0),
        hash::<Lp362>("Lp362", 30.0, 29.0, 3.0),
        hash::<LuffaStar>("LuffaStar", 14.0, 35.0, 14.0),
        hash::<Mdc2>("Mdc2", 10.0, 11.0, 1.0),
        hash::<Mjh>("Mjh", 10.0, 12.0, 1.0),
        hash::<MjhDouble>("MjhDouble", 14.0, 12.0, 1.0),
        hash::<Qpb>("Qpb", 20.0, 16.0, 2.0),
        hash::<Peyrin1>("Peyrin1", 10.0, 13.0, 1.0),
        hash::<Peyrin2>("Peyrin2", 14.0, 8.0, 1.0),
        hash::<ShrimptonStam>("ShrimptonStam", 28.0, 62.0, 28.0),
    ];
    [
        latency(),
        suite("Bounds of the AEADs, 16 KiB", aeads.into_iter().flatten().collect()),
        suite("Bounds of the hashes on permutations, 16 KiB", on_permutations),
        suite("Bounds of the AES-based hashes, 16 KiB", on_ciphers),
    ]
}
