//! The public traits. Each is sealed by a hidden supertrait that takes the backend as an argument.

use crate::davies_meyer::FixedHashOn;
use crate::digest_many::{DigestManyOn, Messages, of_slice};
use crate::error::LengthMismatch;
use crate::hmac::hmac_many;
use crate::hmac_tag::HmacTag;
use crate::permutation::PermutationOn;
use aes_round::__internal::Backend;
use digest::Output;
use digest::array::Array;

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
///
/// The messages may have any mix of lengths, and the results are those of single calls. No call
/// allocates.
///
#[cfg_attr(not(doctest), doc = include_str!("../doc/digest_many.md"))]
pub trait DigestMany: DigestManyOn {
    /// Writes the digest of each message to the output of the same index.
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

    /// Writes `self.clone().chain_update(message).finalize()` for each message.
    ///
    /// The data that this hasher has absorbed is the prefix of every message, such as a salt or the byte that
    /// marks a tree's leaves. **A secret prefix does not make a MAC**: use [`hmac_many`](Self::hmac_many).
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    fn finalize_many(
        &self,
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        match (messages, Array::cast_slice_to_core_mut(as_many(messages.len(), outputs)?)) {
            ([message], [output]) => *output = self.clone().chain_update(message).finalize().0,
            (_, outputs) => self.finalize_each(Messages(&of_slice(messages)), outputs),
        }
        Ok(())
    }

    /// Writes the HMAC of each message under one key, as `hmac::Hmac<Self>` gives it.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    fn hmac_many(
        key: &[u8],
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [HmacTag],
    ) -> Result<(), LengthMismatch> {
        Self::hmac_many_on(Backend::detect(), key, messages, outputs)
    }

    #[doc(hidden)]
    #[inline]
    fn digest_many_on(
        backend: Backend,
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [Output<Self>],
    ) -> Result<(), LengthMismatch> {
        Self::new().with_backend(backend).finalize_many(messages, outputs)
    }

    #[doc(hidden)]
    #[inline]
    fn hmac_many_on(
        backend: Backend,
        key: &[u8],
        messages: &[impl AsRef<[u8]>],
        outputs: &mut [HmacTag],
    ) -> Result<(), LengthMismatch> {
        let outputs = as_many(messages.len(), outputs)?;
        hmac_many::<Self>(backend, key, Messages(&of_slice(messages)), outputs);
        Ok(())
    }
}

#[inline]
fn as_many<T>(count: usize, outputs: &mut [T]) -> Result<&mut [T], LengthMismatch> {
    if outputs.len() == count { Ok(outputs) } else { Err(LengthMismatch) }
}
