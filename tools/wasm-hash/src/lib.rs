//! A library that only hashes.

use areion::{Areion512Md, Digest};

/// The digest of `message`.
pub fn digest(message: &[u8]) -> [u8; 32] {
    Areion512Md::digest(message).0
}
