//! The public traits. Each is sealed by a hidden supertrait that takes the backend as an argument.

use crate::davies_meyer::FixedHashOn;
use crate::digest_many::Messages;
use crate::error::LengthMismatch;
use crate::permutation::PermutationOn;
use aes_round::__internal::{Backend, WithBackend};
use digest::array::Array;
use digest::consts::U32;
use digest::{Digest, Output, OutputSizeUser};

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

/// The call of [`DigestMany`], on a given backend.
#[allow(missing_docs)]
pub trait DigestManyOn: Sized + Digest + OutputSizeUser<OutputSize = U32> + WithBackend {
    fn digest_each(backend: Backend, messages: Messages<'_>, outputs: &mut [[u8; 32]]);

    #[inline]
    fn digest_many_on(
        backend: Backend,
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        match (messages, outputs) {
            (messages, outputs) if messages.len() != outputs.len() => return Err(LengthMismatch),
            ([message], [output]) => {
                Self::new().with_backend(backend).chain_update(message).finalize_into(output)
            }
            (_, outputs) => Self::digest_each(
                backend,
                &|i| messages[i].as_ref(),
                Array::cast_slice_to_core_mut(outputs),
            ),
        }
        Ok(())
    }
}
