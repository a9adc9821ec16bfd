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
//! | convert bytes in memory | [`seal`](FileKey::seal) | [`open`](FileKey::open) | `alloc` |
//! | copy a source to a sink | [`encrypt`](FileKey::encrypt) | [`decrypt`](FileKey::decrypt) | `std` |
//! | let `tar`, Parquet or `serde` do the I/O, or seek | [`encrypt_with`](FileKey::encrypt_with) | [`reader`](FileKey::reader) | `std` |
//! | give an HTTP client a body, or serve a range | [`ciphertext`](FileKey::ciphertext) | [`opener`](FileKey::opener), then its [`reader`](Opener::reader) | `std` |
//! | use threads, parts or ranges, or no allocator | [`sealer`](FileKey::sealer) | [`opener`](FileKey::opener) | |
//!
//! These are methods of [`FileKey`], and they all write the same format. With the feature `tokio`, each
//! call that does I/O has a twin with `async_` before its name. Sealing also needs the feature
//! `getrandom`, or `rand_core` and a generator for `sealer_with_rng`. [The recipes](crate::recipes#files)
//! have code for HTTP, uploads in parts, threads and the rotation of keys.
//!
//! # Promises
//!
//! - **Success means a complete file.** A call that takes a sink ends the file when it returns `Ok`, and at no
//!   other time. Under tokio it then shuts the sink down, and never after an error. Calls that leave the end to
//!   the program need the feature `hazmat`: `writer`, `async_writer`, and `part` and `last_part` of a sealer.
//! - **No call is less safe than its sink alone.** An object store commits nothing until `shutdown`, so the
//!   closure of `async_encrypt_with` must call that too.
//! - **An error is final.** Once a write in `encrypt_with` or its twin has failed or panicked, the call fails,
//!   even if the closure ignores that. This includes `WouldBlock`. Only `Interrupted` is retried.
//! - **No complete chunk waits for the source.** When an async source is pending, all of them have been written
//!   and the sink has been flushed. A blocking call cannot know whether its next read will wait, so it holds
//!   bytes back to align a write only after a read of 128 KiB or more.
//! - **Memory follows the reads.** A call holds at most 4 times its input so far plus 8 KiB, and never over
//!   600 KiB. With a peer that sends 1400 bytes at a time, it holds at most 48 KiB however long the file is.
//!   `seal` and `open` hold their result.
//!
//! Each file costs a system call and a key derivation, which take about as long as encrypting 40 KiB.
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
//! - Keys are wiped on drop. With `alloc` each has an allocation of its own, so a move copies none. In an
//!   optimized build, each call also clears the stack that it has used.
//! - The length of a file is not hidden.
//! - An old file can be put in the place of a new one that has the same context.

#[cfg(feature = "tokio")]
mod async_reading;
#[cfg(all(feature = "tokio", feature = "getrandom"))]
mod async_writing;
#[cfg(feature = "tokio")]
mod bridge;
#[cfg(all(feature = "std", feature = "getrandom"))]
mod ciphertext;
#[cfg(feature = "std")]
mod copy;
mod header;
#[cfg(feature = "alloc")]
mod in_memory;
mod key;
mod opener;
#[cfg(feature = "std")]
mod range;
#[cfg(feature = "std")]
mod reading;
#[cfg(feature = "rand_core")]
mod sealer;
mod secret;
mod text;
#[cfg(all(feature = "std", feature = "getrandom"))]
mod writing;

pub use aead_batch::stream::Error;
#[cfg(feature = "tokio")]
pub use async_reading::{AsyncRangeReader, AsyncReader};
#[cfg(all(feature = "tokio", feature = "getrandom", feature = "hazmat"))]
pub use async_writing::AsyncWriter;
#[cfg(all(feature = "tokio", feature = "getrandom"))]
pub use async_writing::{AsyncCiphertext, AsyncSink};
pub use header::{CHUNK_LEN, HEADER_LEN, plaintext_len, sealed_len};
pub use key::FileKey;
pub use opener::Opener;
#[cfg(feature = "rand_core")]
pub use sealer::{Part, Parts, Sealer};
#[cfg(all(feature = "std", feature = "getrandom"))]
pub use {ciphertext::Ciphertext, writing::Sink};
#[cfg(feature = "std")]
pub use {range::RangeReader, reading::Reader};
