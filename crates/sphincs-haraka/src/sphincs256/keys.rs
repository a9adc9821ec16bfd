//! The keys and the signature, and their traits.

use super::Node;
use super::scheme::{key_on, sign_publishing, verify};
use crate::signing_key::Secret;
use aes_round::__internal::{Backend, WithBackend};
use core::fmt;
use core::hash::{Hash, Hasher};
use ctutils::CtEq;
use signature::{Error, KeypairRef, SignatureEncoding, Signer, Verifier};

/// A secret key. It keeps its public key, so importing one costs a key generation.
#[derive(Clone)]
pub struct SigningKey {
    /// The seed, and the key of the PRF.
    pub(super) secret: Secret<64>,
    pub(super) public: VerifyingKey,
}

impl SigningKey {
    /// `seed ‖ masks ‖ prf_key`. Wiping the copy is the caller's duty.
    pub fn to_bytes(&self) -> [u8; 1088] {
        let mut bytes = [0; 1088];
        bytes[..32].copy_from_slice(&self.secret.0[..32]);
        bytes[32..1056].copy_from_slice(self.public.nodes[..32].as_flattened());
        bytes[1056..].copy_from_slice(&self.secret.0[32..]);
        bytes
    }
}

/// Fails unless there are 1088 bytes. Any such bytes are a key, but they must be uniformly random.
impl TryFrom<&[u8]> for SigningKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Ok(key_on(Backend::detect(), bytes.try_into().map_err(|_| Error::new())?))
    }
}

#[cfg(feature = "rand_core")]
impl digest::common::Generate for SigningKey {
    fn try_generate_from_rng<R: signature::rand_core::TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let bytes = &mut Secret([0; _]).0;
        rng.try_fill_bytes(bytes)?;
        Ok(key_on(Backend::detect(), bytes))
    }
}

impl Signer<Signature> for SigningKey {
    // The default would hold a second signature on the stack.
    fn sign(&self, message: &[u8]) -> Signature {
        sign_publishing(self, message, &mut |_| {})
    }

    fn try_sign(&self, message: &[u8]) -> Result<Signature, Error> {
        Ok(self.sign(message))
    }
}

impl AsRef<VerifyingKey> for SigningKey {
    fn as_ref(&self) -> &VerifyingKey {
        &self.public
    }
}

impl KeypairRef for SigningKey {
    type VerifyingKey = VerifyingKey;
}

/// In constant time.
impl PartialEq for SigningKey {
    fn eq(&self, other: &Self) -> bool {
        self.secret.0.ct_eq(&other.secret.0).to_bool() & (self.public == other.public)
    }
}

impl Eq for SigningKey {}

aes_round::holds_secrets!(SigningKey);

/// A public key.
#[derive(Clone)]
pub struct VerifyingKey {
    /// The masks, and the root.
    pub(super) nodes: [Node; 33],
    pub(super) backend: Backend,
}

impl VerifyingKey {
    /// `masks ‖ root`.
    pub fn to_bytes(&self) -> [u8; 1056] {
        *self.nodes.as_flattened().first_chunk().expect("it has that size")
    }
}

impl From<[u8; 1056]> for VerifyingKey {
    fn from(bytes: [u8; 1056]) -> Self {
        Self { nodes: core::array::from_fn(|i| bytes.as_chunks().0[i]), backend: Backend::detect() }
    }
}

/// Fails unless there are 1056 bytes.
impl TryFrom<&[u8]> for VerifyingKey {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        <[u8; 1056]>::try_from(bytes).map(Self::from).map_err(|_| Error::new())
    }
}

impl Verifier<Signature> for VerifyingKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        verify(self, message, signature).then_some(()).ok_or_else(Error::new)
    }
}

impl PartialEq for VerifyingKey {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl Eq for VerifyingKey {}

impl Hash for VerifyingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nodes.hash(state);
    }
}

#[doc(hidden)]
impl WithBackend for VerifyingKey {
    fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }
}

impl fmt::Debug for VerifyingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey(.., {:02x?})", self.nodes[32])
    }
}

/// A signature: `R`, the index, the HORST signature, then each layer of the hypertree from the bottom up.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature(pub(super) [u8; 41_000]);

impl Signature {
    /// A copy of the bytes. `as_ref` borrows them instead.
    pub fn to_bytes(&self) -> [u8; 41_000] {
        self.0
    }
}

impl AsRef<[u8]> for Signature {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Fails unless there are 41,000 bytes.
impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self).map_err(|_| Error::new())
    }
}

impl From<Signature> for [u8; 41_000] {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl SignatureEncoding for Signature {
    type Repr = [u8; 41_000];
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:02x?}, ..)", &self.0[..32])
    }
}
