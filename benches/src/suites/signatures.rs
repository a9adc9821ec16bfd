//! SPHINCS+-Haraka beside SLH-DSA with SHA-2, at the same sizes.

use crate::bounds::ISSUE_LIMIT;
use crate::{Race, Suite, Target};
use sphincs_haraka::{Keypair, ParameterSet, Signer, SigningKey, Verifier};

const MESSAGE: &[u8] = &[1; 32];

/// The fewest AES rounds in one permutation, for hashes of `n` bytes. Of Haraka's 40, a chain computes those on
/// constant blocks only once, and leaves out those whose output it drops.
const fn rounds(n: usize) -> usize {
    if n == 16 { 32 } else { 38 }
}

/// `calls` is the number of permutations in one signature.
fn race<P: ParameterSet, Peer: slh_dsa::ParameterSet + 'static>(label: &str, calls: usize) -> Race {
    let mut race = Race::new(label, MESSAGE.len());
    let n = size_of::<P::PublicKeyBytes>() / 2;
    let generate = move || SigningKey::<P>::from_seed(&[7; 96][..3 * n]).unwrap();
    race.add("key generation", move |_| generate());
    enter(&mut race, "", generate());
    let part = &[7; 32][..n];
    enter(
        &mut race,
        "slh-dsa ",
        slh_dsa::SigningKey::<Peer>::slh_keygen_internal(part, part, part),
    );
    race.add_issue_limit(rounds(n) * calls);
    if label == "128f" {
        enter_other_crates(&mut race);
    }
    race
}

fn enter<S: 'static, K>(race: &mut Race, prefix: &str, key: K)
where
    K: Signer<S> + Keypair<VerifyingKey: Verifier<S>> + 'static,
{
    let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
    race.add(&format!("{prefix}signing"), move |_| key.sign(MESSAGE));
    race.add(&format!("{prefix}verifying"), move |_| public.verify(MESSAGE, &signature).unwrap());
}

/// The other crates with SHA2-128f, and a scheme on a curve for scale.
fn enter_other_crates(race: &mut Race) {
    use fips205::traits::{Signer, Verifier};
    let (public, key) = fips205::slh_dsa_sha2_128f::try_keygen().unwrap();
    let signature = key.try_sign(MESSAGE, b"", false).unwrap();
    race.add("fips205 signing", move |_| key.try_sign(MESSAGE, b"", false).unwrap());
    race.add("fips205 verifying", move |_| assert!(public.verify(MESSAGE, &signature, b"")));
    #[cfg(feature = "pqclean")]
    {
        use pqcrypto_sphincsplus::sphincssha2128fsimple::*;
        let (public, key) = keypair();
        let signature = detached_sign(MESSAGE, &key);
        race.add("pqcrypto signing", move |_| detached_sign(MESSAGE, &key));
        race.add("pqcrypto verifying", move |_| {
            verify_detached_signature(&signature, MESSAGE, &public).unwrap()
        });
    }
    use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
    let key = Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap();
    let (public, signature) =
        (UnparsedPublicKey::new(&ED25519, *key.public_key()), key.sign(MESSAGE));
    race.add("ring Ed25519 signing", move |_| key.sign(MESSAGE));
    race.add("ring Ed25519 verifying", move |_| {
        public.verify(MESSAGE, signature.as_ref()).unwrap()
    });
}

/// The work of verifying depends on the signature, so this takes the mean of many.
fn verifying_128f() -> Race {
    let key = SigningKey::<sphincs_haraka::Haraka128fSimple>::from_seed(&[7; 48]).unwrap();
    let (mut race, public) = (Race::new("128f, 16 signatures", MESSAGE.len()), key.verifying_key());
    let signed: Vec<_> = (0..16).map(|i| ([i; 32], key.sign(&[i; 32]))).collect();
    race.add_batch("verifying", 16.0, move |_| {
        signed.iter().for_each(|(message, signature)| public.verify(message, signature).unwrap())
    });
    // In each of 22 trees: the rest of the chains, a key and a path. Then 33 trees of FORS, and its key.
    race.add_issue_limit(rounds(16) * (22 * (32 * 15 / 2 + 30 + 19 + 9) + 33 * 19 + 18));
    race
}

pub fn signatures() -> Suite {
    use slh_dsa::{Sha2_128f, Sha2_128s, Sha2_192f, Sha2_256f};
    use sphincs_haraka::{Haraka128fSimple, Haraka128sSimple, Haraka192fSimple, Haraka256fSimple};
    Suite {
        name: "Signatures",
        races: vec![
            race::<Haraka128fSimple, Sha2_128f>("128f", 112_845),
            race::<Haraka128sSimple, Sha2_128s>("128s", 2_372_554),
            race::<Haraka192fSimple, Sha2_192f>("192f", 193_285),
            race::<Haraka256fSimple, Sha2_256f>("256f", 418_789),
        ],
        targets: vec![
            Target { ours: "signing", against: ("the issue limit", &[ISSUE_LIMIT]) },
            Target { ours: "verifying", against: ("signing", &["signing"]) },
            Target {
                ours: "signing",
                against: (
                    "the best crate with SHA-2",
                    &["slh-dsa signing", "fips205 signing", "pqcrypto signing"],
                ),
            },
            Target {
                ours: "verifying",
                against: (
                    "the best crate with SHA-2",
                    &["slh-dsa verifying", "fips205 verifying", "pqcrypto verifying"],
                ),
            },
            Target { ours: "signing", against: ("slh-dsa", &["slh-dsa signing"]) },
            Target { ours: "verifying", against: ("slh-dsa", &["slh-dsa verifying"]) },
        ],
    }
}

pub fn verifying() -> Suite {
    // Each node on a path waits for the one below it, so only the chains fill the lanes.
    let against = ("the issue limit", &[ISSUE_LIMIT][..]);
    Suite {
        name: "Verifying signatures",
        races: vec![verifying_128f()],
        targets: vec![Target { ours: "verifying", against }],
    }
}

pub fn in_pieces() -> Suite {
    let key = SigningKey::<sphincs_haraka::Haraka128sSimple>::from_seed(&[7; 48]).unwrap();
    let race = |size| {
        let (mut race, image): (_, &[u8]) = (Race::of_size(size), vec![1; size].leak());
        let (public, signature) = (key.verifying_key(), key.sign(image));
        let (same_key, bytes) = (public.clone(), signature.to_bytes());
        race.add("one call", move |_| public.verify(image, &signature).unwrap());
        race.add("4 KiB pieces", move |_| {
            let mut verifier = same_key.verify_stream(&bytes).unwrap();
            image.chunks(4096).for_each(|piece| verifier.update(piece));
            verifier.finalize_and_verify().unwrap();
        });
        race
    };
    let against: (_, &[_]) = ("one call", &["one call"]);
    Suite {
        name: "Verifying an image with 128s",
        races: [16 << 10, 1 << 20].map(race).into(),
        targets: vec![Target { ours: "4 KiB pieces", against }],
    }
}
