use super::aead_inputs;
use crate::contracts;
use crate::{Algorithm, Case, Len, Shape};
use aes_round::__internal::WithBackend;
use reference::rocca::{Edition, encrypt};
use rocca::{Rocca2021, Rocca2023, RoccaS, RoccaS96};
use sha2::{Digest, Sha256};

/// The crate `rocca`.
pub fn rocca() -> Vec<Algorithm> {
    let inputs = &aead_inputs(32, 16);
    vec![
        Algorithm::new(
            "rocca/rocca_s",
            inputs,
            |c| seal(Edition::RoccaS, c),
            contracts::rocca::<RoccaS>,
        )
        .with_extra(&["rocca/rocca_s", "rocca/rocca_s_published"]),
        Algorithm::new(
            "rocca/rocca_s_short_nonce",
            &aead_inputs(32, 12),
            |c| seal(Edition::RoccaS, c),
            short_nonce::<RoccaS96>,
        ),
        Algorithm::new(
            "rocca/rocca_2023",
            inputs,
            |c| seal(Edition::Rocca2023, c),
            contracts::rocca::<Rocca2023>,
        ),
        Algorithm::new(
            "rocca/rocca_2021",
            inputs,
            |c| seal(Edition::Rocca2021, c),
            contracts::rocca::<Rocca2021>,
        )
        .with_extra(&["rocca/rocca_2021", "rocca/rocca_2021_published"]),
        Algorithm::new(
            "rocca/rocca_s_raw",
            &inputs[..3],
            |c| raw(Edition::RoccaS, c),
            contracts::raw::<RoccaS>,
        ),
        Algorithm::new(
            "rocca/rocca_2023_raw",
            &inputs[..3],
            |c| raw(Edition::Rocca2023, c),
            contracts::raw::<Rocca2023>,
        ),
        Algorithm::new(
            "rocca/rocca_2021_raw",
            &inputs[..3],
            |c| raw(Edition::Rocca2021, c),
            contracts::raw::<Rocca2021>,
        ),
        Algorithm::new("rocca/rocca_s_keystream", &inputs[..3], keystream, contracts::keystream),
        Algorithm::new(
            "rocca/rocca_s_file",
            &[
                ("key", Len::Fixed(32)),
                ("header", Len::Fixed(24)),
                ("plaintext", Len::Any),
                ("context", Len::Any),
            ],
            file,
            contracts::file,
        ),
    ]
}

fn seal(edition: Edition, case: &mut Case) {
    let (ciphertext, tag) =
        encrypt(edition, &case["key"], &case["nonce"], &case["ad"], &case["plaintext"]);
    case.set("ciphertext", ciphertext);
    case.set("tag", tag);
}

fn raw(edition: Edition, case: &mut Case) {
    case.set(
        "ciphertext",
        encrypt(edition, &case["key"], &case["nonce"], &[], &case["plaintext"]).0,
    );
}

/// The salt is the start of the header, and the model gives the rest.
fn file(case: &mut Case) {
    let (salt, plaintext) = (&case["header"][..24], contracts::file_plaintext(case));
    let sealed = reference::file::seal(&case["key"], salt, &case["context"], &plaintext);
    case.set("header", &sealed[..56]);
    case.set("sha256", Sha256::digest(sealed).0);
}

fn keystream(case: &mut Case) {
    let zeros = vec![0; case["plaintext"].len()];
    let (stream, _) = encrypt(Edition::RoccaS, &case["key"], &case["nonce"], &[], &zeros);
    case.set("ciphertext", reference::xor(&case["plaintext"], &stream));
}

/// Twelve bytes go to `RoccaS96`, and every length goes to `RoccaS` with zeros appended.
fn short_nonce<A: contracts::DecryptVectored + WithBackend>(cases: &[Case], shape: &Shape) {
    let mut cases = cases.to_vec();
    let twelve: Vec<_> = cases.iter().filter(|c| c["nonce"].len() == 12).cloned().collect();
    contracts::rocca::<A>(&twelve, shape);
    for case in &mut cases {
        case.set("nonce", reference::words::<1>(&case["nonce"])[0].0);
    }
    contracts::rocca::<RoccaS>(&cases, shape);
}
