//! One long message as a stream of sealed segments, which share the vector lanes.
//!
//! The bytes are those of `StreamBE32` in the crate `aead-stream`. Each segment is followed by its
//! tag. Its nonce is the prefix, its number as four big-endian bytes, and a byte that is 1 for the
//! last segment and 0 for the others. Every segment has the same associated data.
//!
//! ```
//! use rocca::stream::{Reader, Writer};
//! use rocca::{KeyInit, RoccaS};
//! use std::io::{Read, Write};
//!
//! let cipher = RoccaS::new(&[7; 32].into());
//! let prefix = [1; 11].into(); // never twice under one key
//!
//! let mut writer = Writer::new(cipher.clone(), &prefix, b"header", 16384, Vec::new())?;
//! writer.write_all(b"any amount of data")?;
//! let sealed = writer.finish()?;
//!
//! let mut text = String::new();
//! Reader::new(cipher, &prefix, b"header", 16384, sealed.as_slice())?.read_to_string(&mut text)?;
//! assert_eq!(text, "any amount of data");
//! # Ok::<(), std::io::Error>(())
//! ```

mod buffer;
mod reader;
mod segments;
pub(crate) mod writer;

pub use reader::Reader;
pub use writer::Writer;
