//! One long message as a stream of sealed segments, which share the vector lanes.
//!
//! The bytes are those of `StreamBE32` in the crate `aead-stream`. Each segment is followed by its
//! tag. Its nonce is the prefix, its number as four big-endian bytes, and a byte that is 1 for the
//! last segment and 0 for the others. Every segment absorbs the same associated data again, so keep
//! that short.
//!
//! `Segments` is that format with no I/O. With the feature `std`, `Writer` and `Reader` add
//! buffering and I/O. **For new data, use the module `file` of the crate `rocca`**, which makes its own
//! nonces.
//!
//! # Sealing
//!
//! `Writer::new` and `Segments::seal` need the feature `hazmat`, since no type can keep their nonces
//! unique. A repeated nonce gives away plaintext and allows forgeries.
//!
//! - A prefix must never repeat under one key, and a stream must never be reopened for writing.
//! - A key that seals streams must seal no single messages: a segment's nonce can be a message's too.
//! - Random prefixes of 11 bytes allow 2^28 streams. The 7 bytes of `RoccaS96` need a counter, or a
//!   fresh key for each stream.

#[cfg(feature = "std")]
pub(crate) mod buffer;
mod error;
pub(crate) mod framing;
#[cfg(feature = "std")]
pub(crate) mod fuse;
pub(crate) mod key;
#[cfg(feature = "std")]
pub(crate) mod open_buffer;
#[cfg(feature = "std")]
pub(crate) mod reader;
#[cfg(feature = "std")]
pub(crate) mod seal_buffer;
mod segments;
#[cfg(feature = "std")]
mod writer;

pub use error::Error;
pub use segments::Segments;
#[cfg(feature = "std")]
pub use {reader::Reader, writer::Writer};

use aead::AeadCore;
use aead::array::Array;
use aead::array::typenum::{Diff, U5};

/// The start of every nonce of a stream: 11 bytes, or 7 for a cipher with a nonce of 12.
pub type NoncePrefix<C> = Array<u8, Diff<<C as AeadCore>::NonceSize, U5>>;
