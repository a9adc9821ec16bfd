//! What each trait must do with a set of cases, on every backend.

mod aeads;
mod hashes;

pub use aeads::{aead, assert_refused};
pub(crate) use hashes::{assert_batch, assert_digest};
pub use hashes::{digest, fixed_hash, permutation};
