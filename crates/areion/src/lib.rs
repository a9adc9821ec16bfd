#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod constants;
mod definition;
mod forms;
mod opp;
// The recipes need other crates, so the workspace runs them as tests and this crate does not.
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../recipes.md")]
pub mod recipes {}
mod rounds;
pub mod tches;

pub use aead::{self, AeadCore, AeadInOut, KeyInit};
// Inlined pages would lose the marks that say which feature an item needs.
#[doc(no_inline)]
pub use aead_batch::stream;
pub use aead_batch::{AeadBatch, Packet, Refused};
pub use aes_round;
pub use digest::{self, Digest};
pub use opp::{Areion256Opp, Areion512Opp};
pub use perm_hash::{DigestMany, FixedHash, HmacTag, LengthMismatch, Permutation};

use rounds::{AREION_256, AREION_512};

perm_hash::permutation! {
    /// The Areion-256 permutation.
    pub struct Areion256: 32 = AREION_256;
}

perm_hash::permutation! {
    /// The Areion-512 permutation.
    pub struct Areion512: 64 = AREION_512;
}

perm_hash::davies_meyer_hash! {
    /// Areion256-DM, a hash of exactly 32 bytes. It claims **no collision resistance**.
    pub struct Areion256Dm: 32 = AREION_256, lazy = false;
}

perm_hash::davies_meyer_hash! {
    /// Areion512-DM, a hash of exactly 64 bytes. It claims **no collision resistance**.
    pub struct Areion512Dm: 64 = AREION_512, lazy = false;
}

perm_hash::merkle_damgard_hash! {
    /// Areion512-MD, a 256-bit hash of any message shorter than 2^61 bytes.
    ///
    /// Like SHA-256 it allows length extension, so use HMAC to key it.
    pub struct Areion512Md = AREION_512, length_bytes = 8, lazy = false;
}

perm_hash::merkle_damgard_hash! {
    /// Areion512-MD with the 32-bit length field of the designers' C code.
    ///
    /// Use it only to match that code. Its digests differ from those of [`Areion512Md`] when the
    /// length is 24 to 27 modulo 32, and from 2^29 bytes on, where **the length field wraps** as
    /// theirs does.
    pub struct Areion512MdLen32 = AREION_512, length_bytes = 4, lazy = false;
}

/// For this project's tests and benchmarks. Not promised: any release may change it.
#[doc(hidden)]
pub mod __internal {
    pub use crate::opp::Areion256OppTches;

    use crate::rounds::TCHES_512;
    use perm_hash::__internal::{Backend, IV, compress};

    /// The unpadded chain that gives the paper's two Areion512-MD vectors. It is no hash.
    #[cfg_attr(not(feature = "precompile"), inline)]
    pub fn tches_md_unpadded(backend: Backend, blocks: &[[u8; 32]]) -> [u8; 32] {
        let mut h = IV;
        compress(backend, TCHES_512, &mut h, blocks, None);
        h
    }
}
