//! What each trait must do with a set of cases, on every backend.

mod aeads;
mod batches;
mod files;
mod hashes;
mod packets;
mod roccas;

pub(crate) use aeads::assert_both_forms;
pub use aeads::{aead, assert_refused};
pub use batches::{batch_aead, datagrams};
pub use files::file;
pub(crate) use files::file_plaintext;
pub(crate) use hashes::{assert_batch, assert_digest};
pub use hashes::{digest, digest_many, fixed_hash, permutation, prefixed_batches};
pub use packets::mixed_batches;
pub use roccas::{DecryptVectored, keystream, raw, rocca};
