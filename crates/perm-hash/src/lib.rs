#![no_std]
#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

mod batch;
mod davies_meyer;
mod digest_many;
mod hasher;
mod merkle_damgard;
mod permutation;

mod traits;

pub use digest;
pub use traits::{DigestMany, FixedHash, LengthMismatch, Permutation};

/// What the sibling crates build on. Not promised: any release may change it.
#[doc(hidden)]
pub mod __internal {
    pub use crate::batch::{Items, gather_states, permute_all, scatter_states};
    pub use crate::davies_meyer::{FixedHashOn, davies_meyer, hash, hash_many};
    pub use crate::digest_many::{DigestManyOn, Messages, digest_many};
    pub use crate::hasher::{Compression, HasherCore};
    pub use crate::merkle_damgard::{IV, compress};
    pub use crate::permutation::{PermutationOn, Rounds, apply, apply_many};
    pub use aes_round::__internal::{Backend, WithBackend};
}
