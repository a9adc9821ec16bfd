//! The algorithms of each crate.

mod areion;
mod rocca;

pub use self::{areion::areion, rocca::rocca};

use crate::{Algorithm, Case, Len};

/// Every algorithm.
pub fn all() -> Vec<Algorithm> {
    [areion(), rocca()].concat()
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
