//! A library that uses files without the system's randomness.

use areion::{Areion512Md, Digest};
use rocca::aead::rand_core::CryptoRng;
use rocca::file::{Error, FileKey, Sealer};

/// The digest of the plaintext in a sealed file.
pub fn digest(key: &FileKey, sealed: &[u8]) -> Result<[u8; 32], Error> {
    Ok(Areion512Md::digest(key.open(b"", sealed)?).0)
}

/// Starts a file with a salt from `rng`.
pub fn start(key: &FileKey, rng: &mut impl CryptoRng) -> Result<Sealer, Error> {
    key.sealer_with_rng(b"", rng)
}
