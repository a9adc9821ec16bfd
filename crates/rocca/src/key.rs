//! The key, and the traits through which generic code uses a cipher.

use crate::one_shot::Context;
use crate::saved::{Job, Saved};
use aead::{AeadCore, AeadInOut, KeyInit, array::Array, consts::U32};
use aead_batch::AeadBatch;
use aes_round::__internal::{Backend, Bytes32, wipe};

/// One of the four AEAD types of this crate. This trait is sealed.
pub trait Rocca: Resumes + AeadBatch + AeadInOut + KeyInit {}

/// The hidden methods of [`Rocca`]. They are not generic, so that each type decides where its kernels
/// are compiled.
pub trait Resumes: AeadCore + Sized {
    fn keyed(&self, _: Private) -> &Keyed;
    fn resume(saved: &mut Saved, job: &mut Job<'_>) -> Bytes32;
}

/// An argument that other crates cannot name, so that a bound on [`Rocca`] does not let them call the hidden
/// methods.
#[derive(Debug)]
pub struct Private;

/// A key, and the backend that it is used on.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "users cannot name it")]
// The key is the first field. After the backend's byte, a load of a freshly written key would span two stores
// and stall.
#[repr(C)]
pub struct Keyed {
    pub(crate) key: Bytes32,
    pub(crate) backend: Backend,
}

impl Keyed {
    #[inline]
    pub(crate) fn new(key: &Array<u8, U32>) -> Self {
        Self { key: key.0, backend: Backend::detect() }
    }

    /// As [`Resumes::keyed`], so that a type may hold either this or another type.
    #[inline]
    pub(crate) fn keyed(&self, _: Private) -> &Self {
        self
    }

    pub(crate) fn with_backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    #[inline]
    pub(crate) fn context<'a>(&'a self, nonce: &'a [u8], ad: &'a [u8]) -> Context<'a> {
        Context { backend: self.backend, key: &self.key, nonce, ad }
    }
}

impl Drop for Keyed {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.key);
    }
}
