//! The public key.

use crate::Signature;
use crate::parameters::{Bytes, ParameterSet};
use crate::scheme::Scheme;
use aes_round::__internal::{Backend, WithBackend};
use core::fmt;
use core::marker::PhantomData;
use signature::{Error, Verifier};

/// A public key. It keeps the round constants of its seed, so reuse it for many signatures.
#[derive(Clone)]
pub struct VerifyingKey<P: ParameterSet>(pub(crate) Scheme, pub(crate) PhantomData<P>);

impl<P: ParameterSet> VerifyingKey<P> {
    /// `pub_seed ‖ root`.
    pub fn to_bytes(&self) -> P::PublicKeyBytes {
        let mut bytes = P::PublicKeyBytes::ZERO;
        bytes.as_mut().copy_from_slice(self.0.public_key());
        bytes
    }
}

/// Fails unless the length is exactly that of the parameter set.
impl<P: ParameterSet> TryFrom<&[u8]> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() != 2 * P::PARAMETERS.n {
            return Err(Error::new());
        }
        Ok(Self(Scheme::import::<P>(bytes), PhantomData))
    }
}

impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKey<P> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> Result<(), Error> {
        if self.0.verify(message, signature.as_ref()) { Ok(()) } else { Err(Error::new()) }
    }
}

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0.public_key() == other.0.public_key()
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

#[doc(hidden)]
impl<P: ParameterSet> WithBackend for VerifyingKey<P> {
    fn with_backend(self, backend: Backend) -> Self {
        Self(self.0.with_backend(backend), PhantomData)
    }
}

impl<P: ParameterSet> fmt::Debug for VerifyingKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({:02x?})", self.0.public_key())
    }
}
