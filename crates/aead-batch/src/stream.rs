//! One long message as a stream of sealed segments, which share the vector lanes.
//!
//! The bytes are those of `StreamBE32` in the crate `aead-stream`. Each segment is followed by its
//! tag. Its nonce is the prefix, its number as four big-endian bytes, and a byte that is 1 for the
//! last segment and 0 for the others. Every segment has the same associated data.
//!
//! `Segments` is that format with no I/O. With the feature `std`, `Writer` and `Reader` add
//! buffering and I/O.

#[cfg(feature = "std")]
pub(crate) mod boxed;
#[cfg(feature = "std")]
pub(crate) mod buffer;
mod error;
pub(crate) mod format;
#[cfg(feature = "std")]
mod reader;
mod segments;
#[cfg(feature = "std")]
pub(crate) mod writer;

pub use error::Error;
pub use segments::Segments;
#[cfg(feature = "std")]
pub use {reader::Reader, writer::Writer};
