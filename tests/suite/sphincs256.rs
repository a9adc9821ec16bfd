//! SPHINCS-256 against its vectors and its model, and what its verifier must refuse.

use harness::{Shape, catalogue};
use sphincs_haraka::sphincs256::{Signature, SigningKey, VerifyingKey};
use sphincs_haraka::{Signer, Verifier};

fn secret_key() -> Vec<u8> {
    (0..1088).map(|i| (i % 251) as u8).collect()
}

fn accepts(key: &SigningKey, signature: &[u8]) -> bool {
    key.as_ref().verify(b"", &signature.try_into().unwrap()).is_ok()
}

#[test]
fn a_wrong_length_is_refused() {
    for len in [0, 1055, 1056, 1057, 1087, 1088, 1089, 40_999, 41_000, 41_001] {
        let bytes = &vec![1; len][..];
        let outcomes = [
            VerifyingKey::try_from(bytes).is_ok(),
            SigningKey::try_from(bytes).is_ok(),
            Signature::try_from(bytes).is_ok(),
        ];
        assert_eq!(outcomes, [len == 1056, len == 1088, len == 41_000]);
    }
}

/// Quick enough for the emulators, which leave out the tests below.
#[test]
fn every_backend_gives_the_first_vector() {
    let algorithm = catalogue::sphincs256();
    let (_, cases) = algorithm.vector_files().into_iter().next().unwrap();
    (algorithm.check)(&cases[..1], &Shape::default());
}

mod slow {
    use super::*;

    #[test]
    fn every_backend_gives_the_vectors() {
        let algorithm = catalogue::sphincs256();
        for (_, cases) in algorithm.vector_files() {
            (algorithm.check)(&cases, &Shape::default());
        }
    }

    #[test]
    fn the_model_and_the_crate_give_the_designers_values() {
        let secret = secret_key();
        let signature = reference::sphincs256::Key::new(&secret).sign(b"");
        assert_eq!(hex::encode(&signature[..8]), "463d7ee1d7724a42");
        assert_eq!(signature[32..40], 0xea4475dd2c04b39_u64.to_le_bytes());
        assert!(SigningKey::try_from(&secret[..]).unwrap().sign(b"").as_ref() == signature);
    }

    #[test]
    fn every_node_and_every_bit_of_the_index_counts() {
        let key = SigningKey::try_from(&secret_key()[..]).unwrap();
        let good = key.sign(b"").to_bytes();
        assert!(accepts(&key, &good));
        for bit in (8 * 32..8 * 40).chain((0..8 * good.len()).step_by(251)) {
            let mut changed = good;
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(!accepts(&key, &changed), "bit {bit}");
        }
    }

    /// The designers' verifier would go on with a root of zeros, and take this for any message.
    #[test]
    fn a_failed_horst_path_is_final() {
        let secret = secret_key();
        let layers = reference::sphincs256::Key::new(&secret).sign_root(0, &[0; 32]);
        let signature = [vec![0; 41_000 - layers.len()], layers].concat();
        assert!(!accepts(&SigningKey::try_from(&secret[..]).unwrap(), &signature));
    }
}
