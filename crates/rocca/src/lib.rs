#![no_std]
#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

mod edition;
mod one_shot;
mod state;
mod types;

pub use aead::{self, AeadCore, AeadInOut, KeyInit};
pub use types::{Rocca2021, Rocca2023, RoccaS, RoccaS96};
