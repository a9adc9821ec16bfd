//! Each kernel on 16 KiB, against the least time that the hardware allows it.
//!
//! A chain counts four cycles for a round or a carry-less product, none for a change of layout,
//! and one for anything else. Modes whose blocks are independent are held to the AES issue limit
//! instead.

use super::hashes::enter;
use super::peers::AD;
use crate::bounds::{BOUND, ISSUE_LIMIT};
use crate::{Race, Suite, Target};
use aes_hashes::*;
use areion::digest::block_api::BlockSizeUser;
use areion::{Areion256Opp, Areion512Opp};
use haraka::{ExtendableOutput, HarakaS};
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

/// `fixed` cycles go to the start and the end, and `chains` to a chunk in each direction.
fn rocca<A: AeadInOut + KeyInit + Clone + 'static>(
    name: &str,
    fixed: f64,
    chains: [f64; 2],
) -> [Race; 2] {
    let mut races = aead::<A>(name);
    for (race, chain) in races.iter_mut().zip(chains) {
        race.add_cycles(BOUND, fixed + chain * (SIZE / 32) as f64);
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

/// `chain` is the cycles of a block.
fn hash<H: Digest + BlockSizeUser>(name: &str, chain: usize) -> Race {
    let mut race = Race::new(name, SIZE);
    enter::<H>(&mut race, "ours");
    race.add_cycles(BOUND, (chain * (SIZE / H::block_size() + 1)) as f64);
    race
}

fn haraka_s() -> Race {
    let mut race = Race::new("HarakaS", SIZE);
    race.add("ours", |arena| {
        HarakaS::digest_xof(&arena[..SIZE], std::hint::black_box(&mut [0; 32]))
    });
    race.add_cycles(BOUND, (51 * (SIZE / 32 + 1)) as f64);
    race
}

fn suite(name: &'static str, races: Vec<Race>) -> Suite {
    let against = ("the bound", &[BOUND, ISSUE_LIMIT][..]);
    let targets = vec![Target { ours: "ours", against, goals: &[("*", 0.9, 0.9)] }];
    Suite { name, races, targets, ..Suite::default() }
}

pub fn all() -> [Suite; 3] {
    let aeads = [
        rocca::<RoccaS>("RoccaS", 33.0 * 3.7, [4.0, 6.0]),
        rocca::<Rocca2023>("Rocca2023", 41.0 * 3.4, [3.4, 5.0]),
        opp::<Areion256Opp>("Areion256Opp", [30.0, 30.0]),
        opp::<Areion512Opp>("Areion512Opp", [37.5, 30.0]),
    ];
    let on_permutations = vec![
        hash::<areion::Areion512Md>("Areion512Md", 78),
        hash::<simpira::Simpira512Md>("Simpira512Md", 122),
        hash::<haraka::Haraka512Md>("Haraka512Md", 52),
        haraka_s(),
    ];
    let on_ciphers = vec![
        hash::<AbreastDm>("AbreastDm", 62),
        hash::<DaviesMeyer>("DaviesMeyer", 86),
        hash::<Hirose>("Hirose", 62),
        hash::<KnudsenPreneel>("KnudsenPreneel", 65),
        hash::<LaneStar>("LaneStar", 177),
        hash::<Lp231>("Lp231", 181),
        hash::<Lp362>("Lp362", 149),
        hash::<LuffaStar>("LuffaStar", 91),
        hash::<Mdc2>("Mdc2", 51),
        hash::<Mjh>("Mjh", 52),
        hash::<MjhDouble>("MjhDouble", 68),
        hash::<Qpb>("Qpb", 96),
        hash::<Peyrin1>("Peyrin1", 53),
        hash::<Peyrin2>("Peyrin2", 64),
        hash::<ShrimptonStam>("ShrimptonStam", 174),
    ];
    [
        suite("Bounds of the AEADs, 16 KiB", aeads.into_iter().flatten().collect()),
        suite("Bounds of the hashes on permutations, 16 KiB", on_permutations),
        suite("Bounds of the AES-based hashes, 16 KiB", on_ciphers),
    ]
}
