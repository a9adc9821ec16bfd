use crate::{Algorithm, Case, Len, Shape, backends};
use aes_round::__internal::WithBackend;
use sha2::{Digest, Sha256};
use sphincs_haraka::__internal::sphincs256_key_on;
use sphincs_haraka::sphincs256::VerifyingKey;
use sphincs_haraka::{Keypair, Signer, Verifier};

/// The module `sphincs256` of the crate `sphincs-haraka`.
pub fn sphincs256() -> Algorithm {
    Algorithm::new(
        "sphincs256/haraka",
        &[("secret_key", Len::Fixed(1088)), ("message", Len::Any)],
        model,
        check,
    )
}

fn model(case: &mut Case) {
    let key = reference::sphincs256::Key::new(&case["secret_key"]);
    let (public_key, signature) = (key.public_key(), key.sign(&case["message"]));
    case.set("public_key", public_key);
    case.set("signature_sha256", Sha256::digest(signature).0);
}

fn check(cases: &[Case], shape: &Shape) {
    let mut rng = shape.rng();
    for backend in backends() {
        for case in cases {
            let (key, message) = (
                sphincs256_key_on(backend, &case.array("secret_key")),
                shape.place(&case["message"]),
            );
            let public = VerifyingKey::try_from(&case["public_key"]).unwrap().with_backend(backend);
            assert_eq!(key.to_bytes(), case["secret_key"]);
            assert_eq!(key.verifying_key(), public, "{backend:?}");
            assert_eq!(public.to_bytes(), case["public_key"]);

            let signature = key.sign(&message);
            assert_eq!(
                Sha256::digest(&signature)[..],
                case["signature_sha256"],
                "{backend:?} {case:?}"
            );
            assert!(public.verify(&message, &signature).is_ok(), "{backend:?} {case:?}");
            let mut forged = signature.as_ref().to_vec();
            *rng.choice(&mut forged).unwrap() ^= 1 << rng.u8(..8);
            assert!(public.verify(&message, &forged[..].try_into().unwrap()).is_err());
        }
    }
}
