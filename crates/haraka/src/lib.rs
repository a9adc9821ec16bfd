#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![doc = include_str!("../README.md")]

mod constants;
mod definition;
mod forms;
mod mix;
mod packed_rounds;
mod prepared;
mod rounds;
mod seeded;
mod sponge;

pub use aes_round;
pub use digest::{self, Digest, ExtendableOutput, XofReader};
pub use perm_hash::{DigestMany, FixedHash, HmacTag, LengthMismatch, Permutation};
pub use seeded::Seeded;
pub use sponge::{HarakaS, HarakaSReader};

use rounds::{PI_256, PI_256_R6, PI_512, PI_512_R6};

perm_hash::permutation! {
    /// The 256-bit permutation, with 5 rounds.
    pub struct Pi256: 32 = PI_256;
}

perm_hash::permutation! {
    /// The 512-bit permutation, with 5 rounds.
    pub struct Pi512: 64 = PI_512;
}

perm_hash::permutation! {
    /// The 256-bit permutation, with 6 rounds.
    pub struct Pi256R6: 32 = PI_256_R6;
}

perm_hash::permutation! {
    /// The 512-bit permutation, with 6 rounds.
    pub struct Pi512R6: 64 = PI_512_R6;
}

perm_hash::davies_meyer_hash! {
    /// Haraka-256 v2, a hash of exactly 32 bytes. It claims **no collision resistance**.
    pub struct Haraka256: 32 = PI_256, lazy = true;
}

perm_hash::davies_meyer_hash! {
    /// Haraka-512 v2, a hash of exactly 64 bytes. It claims **no collision resistance**, and its
    /// preimage claim is broken in theory.
    pub struct Haraka512: 64 = PI_512, lazy = true;
}

perm_hash::davies_meyer_hash! {
    /// Haraka-256 with 6 rounds, which claims 128-bit collision resistance.
    pub struct Haraka256R6: 32 = PI_256_R6, lazy = true;
}

perm_hash::davies_meyer_hash! {
    /// Haraka-512 with 6 rounds, which claims 128-bit collision resistance. Its preimage claim is
    /// broken in theory.
    // `sphincs-haraka` turns the default features off, and should not pay for this hash.
    pub struct Haraka512R6: 64 = PI_512_R6, lazy = not(feature = "default");
}

perm_hash::merkle_damgard_hash! {
    /// Haraka512-MD, which the Areion paper defines only to race against.
    ///
    /// It has **no security claim**: its compression function, [`Haraka512`], claims no collision
    /// resistance. No other implementation confirms its digests.
    pub struct Haraka512Md = PI_512, length_bytes = 8, lazy = true;
}

/// What `sphincs-haraka` and the benchmarks build on. Not promised: any release may change it.
#[doc(hidden)]
pub mod __internal {
    pub use crate::prepared::Prepared;

    use crate::{HarakaS, Seeded};
    use perm_hash::__internal::Rounds;

    /// [`Pi256`](crate::Pi256) with two words, or [`Pi512`](crate::Pi512) with four.
    #[inline(always)]
    pub fn pi<const B: usize>() -> impl Rounds<B> {
        crate::rounds::Pi::<_, B, 5>(crate::definition::Standard)
    }

    /// [`Pi256R6`](crate::Pi256R6) on words.
    #[inline(always)]
    pub fn pi256_r6() -> impl Rounds<2> {
        crate::PI_256_R6
    }

    /// [`Pi512R6`](crate::Pi512R6) on words.
    #[inline(always)]
    pub fn pi512_r6() -> impl Rounds<4> {
        crate::PI_512_R6
    }

    /// The round constants of `sponge`.
    #[inline]
    pub fn constants(sponge: &HarakaS) -> &Seeded {
        sponge.constants()
    }
}
