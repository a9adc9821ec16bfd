use crate::{Algorithm, Case, Len, Shape, backends};
use aes_round::__internal::WithBackend;
use reference::sphincs::{SETS, sign};
use sha2::{Digest, Sha256};
use sphincs_haraka::__internal::from_seed_on;
use sphincs_haraka::*;

/// The crate `sphincs-haraka`.
pub fn sphincs() -> Vec<Algorithm> {
    [
        sets::<0, Haraka128sSimple, Haraka128sRobust>("128s"),
        sets::<1, Haraka128fSimple, Haraka128fRobust>("128f"),
        sets::<2, Haraka192sSimple, Haraka192sRobust>("192s"),
        sets::<3, Haraka192fSimple, Haraka192fRobust>("192f"),
        sets::<4, Haraka256sSimple, Haraka256sRobust>("256s"),
        sets::<5, Haraka256fSimple, Haraka256fRobust>("256f"),
    ]
    .concat()
}

fn sets<const SET: usize, Simple: ParameterSet, Robust: ParameterSet>(set: &str) -> [Algorithm; 2] {
    let n = SETS[SET][0];
    let inputs = &[("seed", Len::Fixed(3 * n)), ("opt_rand", Len::Fixed(n)), ("message", Len::Any)];
    [
        Algorithm::new(
            &format!("sphincs/haraka_{set}_simple"),
            inputs,
            model::<SET, false>,
            check::<Simple>,
        ),
        Algorithm::new(
            &format!("sphincs/haraka_{set}_robust"),
            inputs,
            model::<SET, true>,
            check::<Robust>,
        ),
    ]
}

fn model<const SET: usize, const ROBUST: bool>(case: &mut Case) {
    let (public_key, signature) =
        sign(SETS[SET], ROBUST, &case["seed"], &case["opt_rand"], &case["message"]);
    case.set("public_key", public_key);
    case.set("signature_sha256", Sha256::digest(signature).0);
}

fn check<P: ParameterSet>(cases: &[Case], shape: &Shape) {
    let mut rng = shape.rng();
    for backend in backends() {
        for case in cases {
            let key = from_seed_on::<P>(backend, &case["seed"]);
            let (public, n) = (&case["public_key"], case["opt_rand"].len());
            assert_eq!(
                key.to_bytes().as_ref(),
                [&case["seed"], &public[n..]].concat(),
                "{backend:?}"
            );

            let message = shape.place(&case["message"]);
            let signature = if case["opt_rand"] == public[..n] {
                key.sign(&message)
            } else {
                key.sign_with_randomness(&message, &case["opt_rand"]).unwrap()
            };
            assert_eq!(
                Sha256::digest(&signature)[..],
                case["signature_sha256"],
                "{backend:?} {case:?}"
            );

            let public = VerifyingKey::<P>::try_from(public).unwrap().with_backend(backend);
            assert_eq!(public, key.verifying_key());
            assert!(public.verify(&message, &signature).is_ok(), "{backend:?} {case:?}");
            let mut forged = signature.as_ref().to_vec();
            *rng.choice(&mut forged).unwrap() ^= 1 << rng.u8(..8);
            assert!(public.verify(&message, &forged[..].try_into().unwrap()).is_err());
        }
    }
}
