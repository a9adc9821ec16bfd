//! The public traits. Each is sealed by a hidden supertrait that takes the backend as an argument.

use crate::davies_meyer::FixedHashOn;
use crate::digest_many::DigestManyOn;
use crate::permutation::PermutationOn;
use aes_round::__internal::Backend;
use core::fmt;
use digest::Output;

/// A keyless permutation of `N` bytes. This trait is sealed.
pub trait Permutation<const N: usize>: PermutationOn<N> {
    /// Permutes `state`.
    #[inline]
    fn permute(state: &mut [u8; N]) {
        Self::permute_on(Backend::detect(), state);
    }

    /// Undoes [`permute`](Self::permute).
    #[inline]
    fn invert(state: &mut [u8; N]) {
        Self::invert_on(Backend::detect(), state);
    }

    /// Permutes each state, many at once in vector lanes.
    #[inline]
    fn permute_many(states: &mut [[u8; N]]) {
        Self::permute_many_on(Backend::detect(), states);
    }

    /// Inverts each state, many at once in vector lanes.
    #[inline]
    fn invert_many(states: &mut [[u8; N]]) {
        Self::invert_many_on(Backend::detect(), states);
    }
}

/// A hash of exactly `N` bytes. This trait is sealed.
pub trait FixedHash<const N: usize>: FixedHashOn<N> {
    /// Hashes one input.
    #[inline]
    #[must_use]
    fn hash(input: &[u8; N]) -> [u8; 32] {
        Self::hash_on(Backend::detect(), input)
    }

    /// Hashes each input to the output of the same index, many at once in vector lanes.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    fn hash_many(inputs: &[[u8; N]], outputs: &mut [[u8; 32]]) -> Result<(), LengthMismatch> {
        Self::hash_many_on(Backend::detect(), inputs, outputs)
    }
}

/// A hash that can take one message in each vector lane. This trait is sealed.
pub trait DigestMany: DigestManyOn {
    /// Writes the digest of each message to the output of the same index.
    ///
    /// The messages may have any mix of lengths. The digests are those of single calls.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    fn digest_many(
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        Self::digest_many_on(Backend::detect(), messages, outputs)
    }
}

/// A batch was given more or fewer outputs than inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch;

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the numbers of inputs and outputs differ")
    }
}

impl core::error::Error for LengthMismatch {}
