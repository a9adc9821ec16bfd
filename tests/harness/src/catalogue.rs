//! The algorithms of each crate.

mod aes_hashes;
mod areion;
mod haraka;
mod rocca;
mod simpira;
mod sphincs;
mod sphincs256;
mod swifftx;

pub use self::{
    aes_hashes::aes_hashes, areion::areion, haraka::haraka, rocca::rocca, simpira::simpira,
    sphincs::sphincs, sphincs256::sphincs256, swifftx::swifftx,
};

use crate::{Algorithm, Case, Len};

/// Every algorithm but the signatures, which are too slow to treat alike.
pub fn all() -> Vec<Algorithm> {
    [aes_hashes(), areion(), haraka(), rocca(), simpira(), swifftx()].concat()
}

const INPUT_32: &[(&str, Len)] = &[("input", Len::Fixed(32))];
const INPUT_64: &[(&str, Len)] = &[("input", Len::Fixed(64))];
const MESSAGE: &[(&str, Len)] = &[("input", Len::Any)];

fn aead_inputs(key: usize, nonce: usize) -> [(&'static str, Len); 4] {
    [
        ("key", Len::Fixed(key)),
        ("nonce", Len::Fixed(nonce)),
        ("plaintext", Len::Any),
        ("ad", Len::Any),
    ]
}

/// Sets "output" to a function of "input".
fn output(case: &mut Case, model: impl FnOnce(&[u8]) -> Vec<u8>) {
    case.set("output", model(&case["input"]));
}
