//! The public key.

use crate::parameters::{Bytes, ParameterSet};
use crate::scheme::Scheme;
use crate::signature_bytes::Signature;
use crate::stream_verifier::StreamVerifier;
use aes_round::__internal::{Backend, WithBackend};
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use haraka::Seeded;
use signature::{Error, MultipartVerifier, Verifier};

/// A public key. It keeps the round constants of its seed, so reuse it for many signatures.
#[derive(Clone)]
pub struct VerifyingKey<P: ParameterSet> {
    pub(crate) scheme: Scheme,
    pub(crate) seeded: Seeded,
    set: PhantomData<P>,
}

impl<P: ParameterSet> VerifyingKey<P> {
    /// Takes what [`Scheme::new`] does.
    pub(crate) fn import(key: &[u8]) -> Self {
        let seeded = Seeded::new(&key[..P::PARAMETERS.n]);
        Self { scheme: Scheme::new::<P>(key), seeded, set: PhantomData }
    }

    /// `pub_seed ‖ root`.
    pub fn to_bytes(&self) -> P::PublicKeyBytes {
        let mut bytes = P::PublicKeyBytes::ZERO;
        bytes.as_mut().copy_from_slice(self.scheme.public_key());
        bytes
    }

    /// Starts to verify a signature where it lies, such as in flash, with the message in pieces.
    ///
    /// ```
    /// # #[cfg(feature = "getrandom")] {
    /// use sphincs_haraka::{Generate, Haraka128fSimple, Keypair, Signer, SigningKey};
    ///
    /// let key = SigningKey::<Haraka128fSimple>::generate();
    /// let signature = key.sign(b"an image");
    ///
    /// let mut verifier = key.verifying_key().verify_stream(signature.as_ref())?;
    /// verifier.update(b"an ");
    /// verifier.update(b"image");
    /// verifier.finalize_and_verify()?;
    /// # }
    /// # Ok::<(), sphincs_haraka::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the length of `signature` is exactly that of the parameter set.
    #[inline(never)]
    pub fn verify_stream<'a>(&self, signature: &'a [u8]) -> Result<StreamVerifier<'a>, Error> {
        if signature.len() != size_of::<P::SignatureBytes>() {
            return Err(Error::new());
        }
        Ok(StreamVerifier::new(self.scheme, &self.seeded, signature))
    }
}

/// Fails unless the length is exactly that of the parameter set.
impl<P: ParameterSet> TryFrom<&[u8]> for VerifyingKey<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() == 2 * P::PARAMETERS.n { Ok(Self::import(bytes)) } else { Err(Error::new()) }
    }
}

impl<P: ParameterSet<PublicKeyBytes = [u8; N]>, const N: usize> From<[u8; N]> for VerifyingKey<P> {
    fn from(bytes: [u8; N]) -> Self {
        Self::import(&bytes)
    }
}

impl<P: ParameterSet> Verifier<Signature<P>> for VerifyingKey<P> {
    fn verify(&self, message: &[u8], signature: &Signature<P>) -> Result<(), Error> {
        self.multipart_verify(&[message], signature)
    }
}

impl<P: ParameterSet> MultipartVerifier<Signature<P>> for VerifyingKey<P> {
    fn multipart_verify(&self, message: &[&[u8]], signature: &Signature<P>) -> Result<(), Error> {
        let mut verifier = self.verify_stream(signature.as_ref())?;
        message.iter().for_each(|piece| verifier.update(piece));
        verifier.finalize_and_verify()
    }
}

impl<P: ParameterSet> PartialEq for VerifyingKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.scheme.public_key() == other.scheme.public_key()
    }
}

impl<P: ParameterSet> Eq for VerifyingKey<P> {}

impl<P: ParameterSet> Hash for VerifyingKey<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.scheme.public_key().hash(state);
    }
}

#[doc(hidden)]
impl<P: ParameterSet> WithBackend for VerifyingKey<P> {
    fn with_backend(self, backend: Backend) -> Self {
        Self { seeded: self.seeded.with_backend(backend), ..self }
    }
}

impl<P: ParameterSet> fmt::Debug for VerifyingKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({:02x?})", self.scheme.public_key())
    }
}
