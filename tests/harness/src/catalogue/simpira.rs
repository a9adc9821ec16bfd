use super::{INPUT_32, INPUT_64, MESSAGE, output};
use crate::contracts::{digest_many, fixed_hash, permutation};
use crate::{Algorithm, Case};
use reference::modes::{davies_meyer, merkle_damgard};
use reference::simpira::simpira as model;
use simpira::{Simpira256, Simpira256Dm, Simpira512, Simpira512Dm, Simpira512Md};

/// The crate `simpira`.
pub fn simpira() -> Vec<Algorithm> {
    let p = |c: &mut Case| output(c, model);
    let dm = |c: &mut Case| output(c, |x| davies_meyer(model, x));
    let md = |c: &mut Case| output(c, |m| merkle_damgard(model, 8, m));
    vec![
        Algorithm::new("simpira/simpira-256", INPUT_32, p, permutation::<Simpira256, 32>),
        Algorithm::new("simpira/simpira-512", INPUT_64, p, permutation::<Simpira512, 64>),
        Algorithm::new("simpira/simpira256-dm", INPUT_32, dm, fixed_hash::<Simpira256Dm, 32>),
        Algorithm::new("simpira/simpira512-dm", INPUT_64, dm, fixed_hash::<Simpira512Dm, 64>),
        Algorithm::new("simpira/simpira512-md", MESSAGE, md, digest_many::<Simpira512Md>),
    ]
}
