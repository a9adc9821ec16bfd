#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]
//!
//! [`file`]: mod@file

#[cfg(all(feature = "alloc", feature = "file"))]
extern crate alloc;
#[cfg(all(feature = "std", feature = "file"))]
extern crate std;

mod batch;
mod blocks;
mod definition;
#[cfg(feature = "file")]
pub mod file;
mod forms;
#[cfg(feature = "hazmat")]
pub mod hazmat;
mod incremental;
mod key;
mod keystream;
mod message;
mod one_shot;
// The recipes need other crates, so the workspace runs them as tests and this crate does not.
#[cfg(all(doc, not(doctest)))]
#[doc = include_str!("../recipes.md")]
pub mod recipes {}
mod running;
mod saved;
mod state;
mod types;
mod vectored;

pub use aead::{self, AeadCore, AeadInOut, KeyInit};
// Inlined pages would lose the marks that say which feature an item needs.
#[doc(no_inline)]
pub use aead_batch::stream;
pub use aead_batch::{AeadBatch, Packet, Refused};
pub use aes_round;
pub use cipher::{self, KeyIvInit, StreamCipher};
pub use incremental::{Encryptor, MessageEncryptor};
pub use key::Rocca;
pub use keystream::RoccaSStream;
pub use types::{Rocca2021, Rocca2023, RoccaS, RoccaS96};
