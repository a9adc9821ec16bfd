//! Sealed files: one key for any number of files of any size, and no nonce to manage.
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "std"))] {
//! use rocca::aead::Generate;
//! use rocca::file::{Error, FileKey};
//!
//! let key = FileKey::generate();
//! let sealed = key.seal(b"backups/notes.txt", b"any amount of data")?;
//! assert_eq!(key.open(b"backups/notes.txt", &sealed)?, b"any amount of data");
//! assert_eq!(key.open(b"backups/other.txt", &sealed), Err(Error::WrongKey));
//! # }
//! # Ok::<(), rocca::file::Error>(())
//! ```
//!
//! The *context* says what a file is, such as its name or its owner. It is not stored, and a file opens
//! only with the context that sealed it. It may be empty.
//!
//! | To | Seal with | Open with | Needs |
//! |---|---|---|---|
//! | convert bytes in memory | `seal` | `open` | `alloc` |
//! | copy a source to a sink | `encrypt` | `decrypt` | `std` |
//! | let `tar`, `zstd` or `serde` do the I/O | `encrypt_with` | `reader` | `std` |
//! | write and read in pieces, or seek | `writer` | `reader` | `std` |
//! | do that under tokio | `async_writer` | `async_reader` | `tokio` |
//! | use threads, parts or ranges, or no allocator | `sealer` | `opener` | |
//!
//! These are methods of [`FileKey`]. They all write the same format. Sealing also needs the feature
//! `getrandom`, or `rand_core` and a generator for `sealer_with_rng`.
//!
//! Each file costs a system call and a key derivation, which take about as long as encrypting 50 KiB.
//! So **many small records belong in a batch** of [`AeadBatch`](crate::AeadBatch).
//!
//! # Format
//!
//! It is C2SP's [chunked encryption](https://c2sp.org/chunked-encryption), version 1, with Rocca-S and
//! SHA-512. HKDF turns the key, a random salt and the context into the file's own key, its base nonce
//! and a commitment. The header is the salt and the commitment. The plaintext follows in *chunks* of
//! 16 KiB, each with a tag. The last chunk is always shorter, and may be empty. A file has at most 2^32
//! chunks, which is 64 TiB.
//!
//! # Security
//!
//! - This is not one of the specification's named instances, whose analysis assumes an AEAD on a block
//!   cipher. The name `AEAD_ROCCA_S` is in no registry, and no other library opens these files.
//! - One key may seal any practical number of files: after 2^80, salts have collided with a chance of 2^-32.
//! - The header commits to the key and the context, at 128 bits. Rocca-S alone commits to nothing.
//! - A key is 32 random bytes. A password is no key.
//! - The length of a file is not hidden.
//! - An old file can be put in the place of a new one that has the same context.

#[cfg(feature = "tokio")]
mod asynchronous;
#[cfg(feature = "tokio")]
mod bridge;
mod header;
mod key;
mod opener;
#[cfg(feature = "std")]
mod reading;
#[cfg(feature = "rand_core")]
mod sealer;
#[cfg(all(feature = "std", feature = "getrandom"))]
mod writing;

pub use aead_batch::stream::Error;
#[cfg(feature = "tokio")]
pub use asynchronous::{AsyncReader, AsyncWriter};
pub use header::{CHUNK_LEN, HEADER_LEN, sealed_len};
pub use key::FileKey;
pub use opener::Opener;
#[cfg(feature = "rand_core")]
pub use sealer::{Part, Sealer};
