//! SPHINCS-256 with Haraka v2, the signature that the Haraka paper measures.
//!
//! **SPHINCS+ has superseded it.** It is here for study, and for comparing with the paper.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use sphincs_haraka::sphincs256::SigningKey;
//! use sphincs_haraka::{Generate, Keypair, Signer, Verifier};
//!
//! let key = SigningKey::generate();
//! let signature = key.sign(b"message");
//! assert!(key.verifying_key().verify(b"message", &signature).is_ok());
//! assert!(key.verifying_key().verify(b"massage", &signature).is_err());
//! # }
//! ```
//!
//! A secret key has 1088 bytes, a public key 1056 and a signature 41,000. Signing is deterministic. It needs
//! no allocator, and less than 64 KiB of stack beside the signature in an optimized build.
//!
//! The bytes are those of the designers' code in `kste/sphincs` at commit 58e200d. Their version in `kste/haraka`
//! at 74d7f4e gives others, because it leaves its round constants at zero.
//!
//! # Security
//!
//! - The claim is 128 bits against quantum attackers. It is no standard.
//! - The designers' verifier ignores the top four bits of the index, and goes on after a HORST path has failed.
//!   This one refuses both kinds of signature. No honest signer makes either.
//! - One faulty signature allows forgeries (Castelnovi, Martinelli and Prest, ePrint 2018/102).
//! - Haraka-512 has preimages in 2^224, below its claim. No forgery is known to follow.

mod blake;
mod hashes;
mod horst;
mod hypertree;
mod keys;
pub(crate) mod scheme;

pub use keys::{Signature, SigningKey, VerifyingKey};

/// Every value in the scheme has this size.
type Node = [u8; 32];
/// The masks `Q`, with which both keys start or go on.
type Masks = [Node; 32];
