#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
// The examples need an algorithm from a crate that depends on this one, so the workspace runs them.
#![cfg_attr(not(doctest), doc = include_str!("../README.md"))]

mod batch;
mod davies_meyer;
mod digest_many;
mod equal_messages;
mod error;
mod hasher;
mod hmac;
mod hmac_tag;
mod items;
mod long_messages;
mod masked;
mod merkle_damgard;
mod packed_modes;
mod padding;
mod permutation;
mod queue;
mod rounds;
mod short_messages;
mod tiles;
mod traits;

pub use aes_round;
pub use digest;
pub use error::LengthMismatch;
pub use hmac_tag::HmacTag;
pub use traits::{DigestMany, FixedHash, Permutation};

/// Internals for the sibling crates. Any release may change them.
#[doc(hidden)]
pub mod __internal {
    pub use crate::batch::permute_all;
    pub use crate::davies_meyer::{FixedHashOn, davies_meyer, hash, hash_many};
    pub use crate::digest_many::{DigestManyOn, Messages, finalize_many};
    pub use crate::hasher::{Compression, HasherCore, pad_in_buffer};
    pub use crate::items::{Items, gather_states};
    pub use crate::masked::hash_masked;
    pub use crate::merkle_damgard::{End, IV, compress};
    pub use crate::packed_modes::{davies_meyer_packed, is_packed, permute_packed};
    pub use crate::permutation::{PermutationOn, apply, apply_many};
    pub use crate::rounds::{Rounds, permute};
    pub use aes_round::__internal::{Backend, HAS_HARDWARE, WithBackend};
}
