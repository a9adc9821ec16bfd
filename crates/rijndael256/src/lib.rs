#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod blocks;
mod layout;
// The recipes need other crates, so the workspace runs them as tests and this crate does not.
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../recipes.md")]
pub mod recipes {}
mod rounds;
mod schedule;
mod types;

pub use aes_round;
pub use cipher::{self, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
pub use types::{Rijndael256, Rijndael256Key128, Rijndael256Key192};

/// What `aes-hashes` and the tests build on. Not promised: any release may change it.
#[doc(hidden)]
pub mod __internal {
    pub use crate::layout::{Layout, Rearrangement, split_bytes};
    pub use crate::rounds::{ROUND_KEYS, packed_round, round, split_round};
    pub use crate::types::NewOn;
}
