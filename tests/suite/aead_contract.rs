//! Exhaustive checks of what every AEAD promises.

use aead::{AeadInOut, KeyInit};
use aes_round::__internal::WithBackend;
use harness::{Shape, backends, catalogue, contracts};

fn check<A: AeadInOut + KeyInit + WithBackend>(name: &str) {
    let algorithm = catalogue::all().into_iter().find(|a| a.name == name).unwrap();
    let shape = Shape::default();

    let every_length: Vec<_> =
        (0..=130).map(|n| algorithm.random_case([n, 130 - n], n as u64)).collect();
    (algorithm.check)(&every_length, &shape);

    let case = algorithm.random_case([70, 35], 0);
    for backend in backends() {
        for field in ["key", "nonce", "ad", "ciphertext", "tag"] {
            for bit in 0..8 * case[field].len() {
                contracts::assert_refused::<A>(backend, &case, field, bit, &shape);
            }
        }
    }

    let cipher = A::new(&case.array("key"));
    for len in 0..case["tag"].len() {
        let mut too_short = vec![7; len];
        assert!(cipher.decrypt_in_place(&case.array("nonce"), b"", &mut too_short).is_err());
        assert_eq!(too_short, vec![7; len]);
    }
    assert!(A::new_from_slice(&case["key"][1..]).is_err());
}

#[test]
fn rocca_takes_every_length_and_refuses_every_flipped_bit() {
    check::<rocca::RoccaS>("rocca/rocca_s");
    check::<rocca::RoccaS96>("rocca/rocca_s_short_nonce");
    check::<rocca::Rocca2023>("rocca/rocca_2023");
    check::<rocca::Rocca2021>("rocca/rocca_2021");
}

#[test]
fn opp_takes_every_length_and_refuses_every_flipped_bit() {
    check::<areion::Areion256Opp>("areion/areion-256-opp");
    check::<areion::Areion512Opp>("areion/areion-512-opp");
}
