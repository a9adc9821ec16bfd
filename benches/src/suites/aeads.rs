//! One message at a time, with 13 bytes of associated data.

use crate::goals::{Goals, all, each, narrow};
use crate::rivals::{self, Cipher};
use crate::{Race, Suite, Target};
use calls::sealer::{AD, Buffer, rust_crypto};
use rocca::{KeyInit, KeyIvInit, Rocca2023, RoccaS, RoccaSStream, StreamCipher};

pub const SIZES: [usize; 5] = [64, 256, 1536, 4096, 16384];

fn enter(race: &mut Race, cipher: Cipher, decrypt: bool) {
    let (key, len, mut tag) = ((cipher.new)(0), race.bytes, [0; 32]);
    let mut ciphertext = vec![0; len];
    key.seal(Buffer::new(&vec![0; len], &mut ciphertext).unwrap(), &mut tag);
    race.add(cipher.name, move |arena| {
        let (message, spare) = arena.split_at_mut(len);
        if decrypt {
            message.copy_from_slice(&ciphertext);
            assert!(key.open(cipher.buffer(message, spare), &tag));
        } else {
            key.seal(cipher.buffer(message, spare), &mut tag);
        }
    });
}

fn race(size: usize, ciphers: &[Cipher], decrypt: bool) -> Race {
    let mut race = Race::of_size(size);
    ciphers.iter().for_each(|&cipher| enter(&mut race, cipher, decrypt));
    race
}

/// The goals are those of `RoccaS` and of the two OPP ciphers, against the best GCM or, for the last, `ring`.
fn suite(name: &'static str, decrypt: bool, [rocca_s, opp, wide_opp]: [Goals; 3]) -> Suite {
    let mut ciphers = vec![
        Cipher::rocca_s("RoccaS"),
        Cipher::new("Rocca2023", rust_crypto::<Rocca2023>),
        Cipher::new("Areion256Opp", rust_crypto::<areion::Areion256Opp>),
        Cipher::new("Areion512Opp", rust_crypto::<areion::Areion512Opp>),
    ];
    ciphers.extend(rivals::aeads());
    let target = |ours, against, goals| Target { ours, against, goals };
    let targets = vec![
        target("RoccaS", rivals::GCM, rocca_s),
        target("RoccaS", rivals::GCM_CRATES, const { &[("*", each(1.1, 1.6, 1.2).on_amd(0.85))] }),
        target("RoccaS", rivals::KEYS_256, &[]),
        target("Areion256Opp", rivals::GCM, opp),
        target("Areion256Opp", rivals::GCM_CRATES, &[]),
        target("Areion256Opp", ("RoccaS", &["RoccaS"]), &[]),
        target("Areion512Opp", rivals::RING_GCM, wide_opp),
    ];
    let races = SIZES.map(|size| race(size, &ciphers, decrypt)).into();
    Suite { name, races, targets }
}

// A short message has no goal: its 35 steps wait for each other, and take longer than GCM's.
// On Zen 5 a long one has 0.8 of the speed that its chain of steps allows, while GCM gains from two wide AES units.
pub fn encryption() -> Suite {
    let goals: [Goals; 3] = [
        const { &[("1536 B", each(0.0, 1.75, 2.3)), ("16 KiB", each(1.5, 2.4, 3.1).on_amd(1.05))] },
        const { &[("16 KiB", narrow(1.15))] },
        const { &[("16 KiB", narrow(1.1))] },
    ];
    suite("Encryption", false, goals)
}

pub fn decryption() -> Suite {
    let rocca_s = const {
        &[("1536 B", each(0.0, 1.25, 2.0)), ("16 KiB", each(1.05, 1.55, 2.8).on_amd(0.75))]
    };
    suite("Decryption", true, [rocca_s, &[], &[]])
}

/// The modes that take their input in pieces, here of 4 KiB.
pub fn pieces() -> Suite {
    let race = |size| {
        let mut race = race(size, &[Cipher::rocca_s("RoccaS")], false);
        let cipher = RoccaS::new(&Default::default());
        race.add("encryptor", move |arena| {
            let mut encryptor = cipher.encryptor(&Default::default());
            encryptor.update_associated_data(AD).unwrap();
            let mut encryptor = encryptor.into_message();
            arena[..size].chunks_mut(4096).for_each(|piece| encryptor.encrypt(piece).unwrap());
            encryptor.finalize()
        });
        race.add("RoccaSStream", move |arena| {
            let mut stream = RoccaSStream::new(&Default::default(), &Default::default());
            arena[..size].chunks_mut(4096).for_each(|piece| stream.apply_keystream(piece));
        });
        race
    };
    let target = |ours| Target {
        ours,
        against: ("one call", &["RoccaS"]),
        goals: const { &[("*", all(0.85))] },
    };
    Suite {
        name: "Pieces",
        races: [16 << 10, 256 << 10].map(race).into(),
        targets: vec![target("encryptor"), target("RoccaSStream")],
    }
}

/// Meant for a build in which cfg flags force both crates to their portable backends.
pub fn portable() -> Suite {
    let gcm = Cipher::new("aes-gcm AES-256-GCM", calls::sealer::new_aes_gcm);
    let race = |size| race(size, &[Cipher::rocca_s("RoccaS"), gcm], false);
    Suite {
        name: "Portable encryption",
        races: SIZES.map(race).into(),
        targets: vec![Target {
            ours: "RoccaS",
            against: ("aes-gcm", &["aes-gcm AES-256-GCM"]),
            goals: const { &[("16 KiB", all(1.8))] },
        }],
    }
}
