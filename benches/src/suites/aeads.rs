//! One message at a time, with 13 bytes of associated data.

use super::peers::*;
use crate::native::{HIAE, NATIVE};
use crate::{Goals, Race, Suite, Target};
use rocca::{KeyInit, KeyIvInit, Rocca2023, RoccaS, RoccaSStream, StreamCipher};

pub const SIZES: [usize; 5] = [64, 256, 1536, 4096, 16384];
pub const GCM: (&str, &[&str]) = ("GCM", &["aws-lc-rs AES-256-GCM", "ring AES-256-GCM"]);
pub const IPSEC_MB: &str = "ipsec-mb AES-256-GCM";

fn enter<S: Sealer>(race: &mut Race, name: &str, decrypt: bool) {
    let (sealer, len) = (S::new(), race.bytes);
    if decrypt {
        let mut ciphertext = vec![0; len];
        let tag = sealer.seal(&mut ciphertext);
        race.add(name, move |arena| {
            arena[..len].copy_from_slice(&ciphertext);
            assert!(sealer.open(&mut arena[..len], &tag));
        });
    } else {
        race.add(name, move |arena| sealer.seal(&mut arena[..len]));
    }
}

fn races(decrypt: bool) -> Vec<Race> {
    let race = |size| {
        let mut race = Race::of_size(size);
        enter::<RustCrypto<RoccaS>>(&mut race, "RoccaS", decrypt);
        enter::<RustCrypto<Rocca2023>>(&mut race, "Rocca2023", decrypt);
        enter::<RustCrypto<areion::Areion256Opp>>(&mut race, "Areion256Opp", decrypt);
        enter::<RustCrypto<areion::Areion512Opp>>(&mut race, "Areion512Opp", decrypt);
        enter::<AwsLc>(&mut race, GCM.1[0], decrypt);
        enter::<Ring>(&mut race, GCM.1[1], decrypt);
        #[cfg(feature = "ipsec-mb")]
        enter::<crate::ipsec_mb::IpsecMb>(&mut race, IPSEC_MB, decrypt);
        enter::<RustCrypto<aes_gcm::Aes256Gcm>>(&mut race, "aes-gcm AES-256-GCM", decrypt);
        enter::<Aegis256>(&mut race, "AEGIS-256", decrypt);
        enter::<Aegis256X2>(&mut race, "AEGIS-256X2", decrypt);
        enter::<Aegis128X2>(&mut race, "AEGIS-128X2", decrypt);
        enter::<RegistryRocca>(&mut race, "rocca 0.3", decrypt);
        if let Some(native) = NATIVE.as_ref().filter(|_| !decrypt) {
            race.add(HIAE, move |arena| {
                let (plaintext, ciphertext) = arena[..2 * size].split_at_mut(size);
                (native.hiae_encrypt)(plaintext, ciphertext)
            });
        }
        race
    };
    SIZES.map(race).into()
}

pub fn encryption() -> Suite {
    let goals: [Goals; 3] = [
        &[("64 B", [1.7; 3]), ("1536 B", [2.0, 2.0, 2.3]), ("16 KiB", [1.55, 1.55, 2.4])],
        &[("64 B", [1.1; 3]), ("1536 B", [1.2; 3]), ("16 KiB", [1.0, 1.1, 1.3])],
        &[("16 KiB", [0.85, 0.85, 1.1])],
    ];
    against_gcm("Encryption", races(false), goals)
}

pub fn decryption() -> Suite {
    let rocca_s =
        &[("64 B", [1.5, 1.7, 1.7]), ("1536 B", [1.55, 1.6, 1.85]), ("16 KiB", [1.05, 1.05, 1.8])];
    against_gcm("Decryption", races(true), [rocca_s, &[], &[]])
}

fn against_gcm(
    name: &'static str,
    races: Vec<Race>,
    [rocca_s, opp, wide_opp]: [Goals; 3],
) -> Suite {
    let targets = [("RoccaS", rocca_s), ("Areion256Opp", opp), ("Areion512Opp", wide_opp)]
        .map(|(ours, goals)| Target { ours, against: GCM, goals });
    let intel = Target { ours: "RoccaS", against: ("ipsec-mb", &[IPSEC_MB]), goals: &[] };
    Suite { name, races, targets: targets.into_iter().chain([intel]).collect(), ..Suite::default() }
}

/// The modes that take their input in pieces, here of 4 KiB.
pub fn pieces() -> Suite {
    let race = |size| {
        let mut race = Race::of_size(size);
        enter::<RustCrypto<RoccaS>>(&mut race, "RoccaS", false);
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
    let target =
        |ours| Target { ours, against: ("one call", &["RoccaS"]), goals: &[("*", [0.9; 3])] };
    Suite {
        name: "Pieces",
        races: [16 << 10, 256 << 10].map(race).into(),
        targets: vec![target("encryptor"), target("RoccaSStream")],
        ..Suite::default()
    }
}

/// Meant for a build in which cfg flags force both crates to their portable backends.
pub fn portable() -> Suite {
    let race = |size| {
        let mut race = Race::of_size(size);
        enter::<RustCrypto<RoccaS>>(&mut race, "RoccaS", false);
        enter::<RustCrypto<aes_gcm::Aes256Gcm>>(&mut race, "aes-gcm AES-256-GCM", false);
        race
    };
    Suite {
        name: "Portable encryption",
        races: SIZES.map(race).into(),
        targets: vec![Target {
            ours: "RoccaS",
            against: ("aes-gcm", &["aes-gcm AES-256-GCM"]),
            goals: &[("16 KiB", [1.8; 3])],
        }],
        ..Suite::default()
    }
}
