//! One message at a time, with 13 bytes of associated data.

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

fn suite(name: &'static str, decrypt: bool) -> Suite {
    let mut ciphers = vec![
        Cipher::rocca_s("RoccaS"),
        Cipher::new("Rocca2023", rust_crypto::<Rocca2023>),
        Cipher::new("Areion256Opp", rust_crypto::<areion::Areion256Opp>),
        Cipher::new("Areion512Opp", rust_crypto::<areion::Areion512Opp>),
    ];
    ciphers.extend(rivals::aeads());
    let target = |ours, against| Target { ours, against };
    let targets = vec![
        target("RoccaS", rivals::GCM),
        target("RoccaS", rivals::GCM_CRATES),
        target("RoccaS", rivals::KEYS_256),
        target("Areion256Opp", rivals::GCM),
        target("Areion256Opp", rivals::GCM_CRATES),
        target("Areion256Opp", ("RoccaS", &["RoccaS"])),
        target("Areion512Opp", rivals::RING_GCM),
    ];
    let races = SIZES.map(|size| race(size, &ciphers, decrypt)).into();
    Suite { name, races, targets }
}

pub fn encryption() -> Suite {
    suite("Encryption", false)
}

pub fn decryption() -> Suite {
    suite("Decryption", true)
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
    let target = |ours| Target { ours, against: ("one call", &["RoccaS"]) };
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
        targets: vec![Target { ours: "RoccaS", against: ("aes-gcm", &["aes-gcm AES-256-GCM"]) }],
    }
}
