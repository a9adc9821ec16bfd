//! SPHINCS+-Haraka. Emulated runs leave out the module `slow`.

use harness::{Algorithm, Shape, catalogue};
use sphincs_haraka::*;

fn sets(containing: &str) -> impl Iterator<Item = Algorithm> {
    catalogue::sphincs().into_iter().filter(move |set| set.name.contains(containing))
}

#[test]
fn every_backend_gives_a_vector_of_each_fast_set() {
    for set in sets("f_") {
        let (_, cases) = set.vector_files().pop().unwrap();
        (set.check)(&cases[..1], &Shape::default());
    }
}

fn refuses_wrong_lengths<P: ParameterSet>(n: usize, signature: usize) {
    let bytes = vec![0; 2 * signature];
    let wrong = |right: usize| [0, 1, right - 1, right + 1, 2 * right].map(|len| &bytes[..len]);
    assert!(wrong(3 * n).iter().all(|seed| SigningKey::<P>::from_seed(seed).is_err()));
    assert!(wrong(4 * n).iter().all(|&key| SigningKey::<P>::try_from(key).is_err()));
    assert!(wrong(2 * n).iter().all(|&key| VerifyingKey::<P>::try_from(key).is_err()));
    assert!(wrong(signature).iter().all(|&signature| Signature::<P>::try_from(signature).is_err()));

    for fill in [0, 0xff] {
        let key = VerifyingKey::<P>::try_from(&vec![fill; 2 * n][..]).unwrap();
        assert!(key.verify(b"", &vec![fill; signature][..].try_into().unwrap()).is_err());
    }
}

#[test]
fn wrong_lengths_and_extreme_bytes_are_refused() {
    refuses_wrong_lengths::<Haraka128sSimple>(16, 7856);
    refuses_wrong_lengths::<Haraka128fRobust>(16, 17088);
    refuses_wrong_lengths::<Haraka192sRobust>(24, 16224);
    refuses_wrong_lengths::<Haraka192fSimple>(24, 35664);
    refuses_wrong_lengths::<Haraka256sSimple>(32, 29792);
    refuses_wrong_lengths::<Haraka256fRobust>(32, 49856);
}

mod slow {
    use super::*;
    use proptest::prelude::*;

    type Key = SigningKey<Haraka128fSimple>;

    fn check_vectors(containing: &str) {
        for set in sets(containing) {
            for (_, cases) in set.vector_files() {
                (set.check)(&cases, &Shape::default());
            }
        }
    }

    #[test]
    fn every_backend_gives_every_simple_vector() {
        check_vectors("simple");
    }

    #[test]
    fn every_backend_gives_every_robust_vector() {
        check_vectors("robust");
    }

    /// The model is too slow for more. It made the generated vectors, which tie it to the rest.
    #[test]
    fn the_model_gives_a_vector_of_both_variants() {
        for set in sets("128f") {
            let expected = set.vector_files().pop().unwrap().1.remove(0);
            let mut case = expected.clone();
            (set.model)(&mut case);
            assert_eq!(case, expected);
        }
    }

    proptest! {
        #![proptest_config(crate::proptest_config(3))]

        #[test]
        fn every_backend_agrees_with_the_model(set in 0..6_usize, len in 0..200_usize, seed: u64) {
            let set = sets("f_").nth(set).unwrap();
            (set.check)(&[set.random_case([len, 0], seed)], &Shape { seed, ..Shape::default() });
        }
    }

    #[test]
    fn a_change_to_any_node_of_a_signature_is_refused() {
        let key = Key::generate();
        let (public, signature) = (key.verifying_key(), key.sign(b"message"));
        assert!(public.verify(b"message", &signature).is_ok());
        assert!(public.verify(b"message\0", &signature).is_err());
        for node in 0..signature.encoded_len() / 16 {
            let mut forged = signature.to_bytes();
            forged[16 * node + node % 16] ^= 1 << (node % 7);
            assert!(
                public.verify(b"message", &forged[..].try_into().unwrap()).is_err(),
                "node {node}"
            );
        }
    }

    #[test]
    fn a_secret_key_is_imported_only_if_its_root_matches() {
        let bytes = Key::generate().to_bytes();
        assert_eq!(Key::try_from(&bytes[..]).unwrap().to_bytes(), bytes);
        // Bytes 16..32 are `sk_prf`, which the root does not depend on.
        for index in (0..16).chain(32..64) {
            let mut changed = bytes;
            changed[index] ^= 1;
            assert!(Key::try_from(&changed[..]).is_err());
        }
    }

    #[test]
    fn only_randomized_signing_varies() {
        let key = Key::generate();
        assert_ne!(key.verifying_key(), Key::generate().verifying_key());
        assert_eq!(key.sign(b""), key.try_sign(b"").unwrap());
        assert_eq!(key.sign(b""), key.sign_with_randomness(b"", &key.to_bytes()[32..48]).unwrap());
        assert!(key.sign_with_randomness(b"", &[0; 15]).is_err());

        let first = key.try_sign_with_rng(&mut getrandom::SysRng, b"").unwrap();
        let second =
            key.sign_with_rng(&mut signature::rand_core::UnwrapErr(getrandom::SysRng), b"");
        assert!(first != second && first != key.sign(b"") && second != key.sign(b""));
        assert!(
            [first, second]
                .iter()
                .all(|signature| key.verifying_key().verify(b"", signature).is_ok())
        );
    }
}
