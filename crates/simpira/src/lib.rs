#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod rounds;

pub use aes_round;
pub use digest::{self, Digest};
pub use perm_hash::{DigestMany, FixedHash, HmacTag, LengthMismatch, Permutation};

use rounds::Simpira;

perm_hash::permutation! {
    /// Simpira v2 with b = 2.
    pub struct Simpira256: 32 = Simpira::<2>;
}

perm_hash::permutation! {
    /// Simpira v2 with b = 4.
    pub struct Simpira512: 64 = Simpira::<4>;
}

perm_hash::davies_meyer_hash! {
    /// Simpira256-DM, a hash of exactly 32 bytes. It claims **no collision resistance**.
    pub struct Simpira256Dm: 32 = Simpira::<2>, lazy = true;
}

perm_hash::davies_meyer_hash! {
    /// Simpira512-DM, a hash of exactly 64 bytes. It claims **no collision resistance**.
    pub struct Simpira512Dm: 64 = Simpira::<4>, lazy = true;
}

perm_hash::merkle_damgard_hash! {
    /// Simpira512-MD, a 256-bit hash of any message shorter than 2^61 bytes.
    ///
    /// It has no published security claim, and no other implementation confirms its digests.
    pub struct Simpira512Md = Simpira::<4>, length_bytes = 8, lazy = true;
}
