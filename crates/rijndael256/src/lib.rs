#![no_std]
#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

mod blocks;
mod layout;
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
