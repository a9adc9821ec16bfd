use super::{INPUT_32, INPUT_64, MESSAGE, aead_inputs, output};
use crate::contracts::{aead, batch_aead, digest_many, fixed_hash, permutation};
use crate::{Algorithm, Case, Len, Shape, backends};
use areion::{
    Areion256, Areion256Dm, Areion512, Areion512Dm, Areion512Md, Areion512MdLen32, tches,
};
use reference::areion::{areion256, areion512};
use reference::modes::{Permutation, chain, davies_meyer, merkle_damgard};

/// The crate `areion`.
pub fn areion() -> Vec<Algorithm> {
    vec![
        Algorithm::new(
            "areion/areion-256",
            INPUT_32,
            |c| output(c, areion256::<false>),
            permutation::<Areion256, 32>,
        ),
        Algorithm::new(
            "areion/areion-512",
            INPUT_64,
            |c| output(c, areion512::<false>),
            permutation::<Areion512, 64>,
        ),
        Algorithm::new(
            "areion/areion256-dm",
            INPUT_32,
            |c| output(c, |x| davies_meyer(areion256::<false>, x)),
            fixed_hash::<Areion256Dm, 32>,
        ),
        Algorithm::new(
            "areion/areion512-dm",
            INPUT_64,
            |c| output(c, |x| davies_meyer(areion512::<false>, x)),
            fixed_hash::<Areion512Dm, 64>,
        ),
        Algorithm::new(
            "areion/areion512-md",
            MESSAGE,
            |c| output(c, |m| merkle_damgard(areion512::<false>, 8, m)),
            digest_many::<Areion512Md>,
        ),
        Algorithm::new(
            "areion/areion512-md-len32",
            MESSAGE,
            |c| output(c, |m| merkle_damgard(areion512::<false>, 4, m)),
            digest_many::<Areion512MdLen32>,
        ),
        Algorithm::new(
            "areion/areion-256-tches",
            INPUT_32,
            |c| output(c, areion256::<true>),
            permutation::<tches::Areion256, 32>,
        ),
        Algorithm::new(
            "areion/areion-512-tches",
            INPUT_64,
            |c| output(c, areion512::<true>),
            permutation::<tches::Areion512, 64>,
        ),
        Algorithm::new(
            "areion/areion256-dm-tches",
            INPUT_32,
            |c| output(c, |x| davies_meyer(areion256::<true>, x)),
            fixed_hash::<tches::Areion256Dm, 32>,
        ),
        Algorithm::new(
            "areion/areion512-dm-tches",
            INPUT_64,
            |c| output(c, |x| davies_meyer(areion512::<true>, x)),
            fixed_hash::<tches::Areion512Dm, 64>,
        ),
        Algorithm::new(
            "areion/areion512-md-tches-unpadded",
            &[("input", Len::Multiple { unit: 32, max: 5 })],
            |c| output(c, |m| chain(areion512::<true>, m)),
            unpadded,
        ),
        Algorithm::new(
            "areion/areion-256-opp",
            &aead_inputs(16, 16),
            |c| opp(areion256::<false>, 32, c),
            batch_aead::<areion::Areion256Opp>,
        ),
        Algorithm::new(
            "areion/areion-512-opp",
            &aead_inputs(16, 16),
            |c| opp(areion512::<false>, 64, c),
            batch_aead::<areion::Areion512Opp>,
        ),
        Algorithm::new(
            "areion/areion-256-opp-tches",
            &aead_inputs(16, 16),
            |c| opp(areion256::<true>, 32, c),
            aead::<areion::__internal::Areion256OppTches>,
        ),
    ]
}

fn opp(p: Permutation, n: usize, case: &mut Case) {
    let (ciphertext, tag) = reference::opp::encrypt(
        p,
        n,
        &case["key"],
        &case["nonce"],
        &case["ad"],
        &case["plaintext"],
    );
    case.set("ciphertext", ciphertext);
    case.set("tag", tag);
}

fn unpadded(cases: &[Case], _: &Shape) {
    for backend in backends() {
        for case in cases {
            let h = areion::__internal::tches_md_unpadded(backend, case["input"].as_chunks().0);
            assert_eq!(h, case["output"], "{backend:?} {case:?}");
        }
    }
}
