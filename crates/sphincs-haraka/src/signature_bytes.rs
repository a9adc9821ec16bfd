//! The signature type.

use crate::parameters::{Bytes, ParameterSet};
use core::fmt;
use core::hash::{Hash, Hasher};
use signature::{Error, SignatureEncoding};

/// A signature: `R`, the FORS signature, then each layer of the hypertree from the bottom up.
#[derive(Clone, PartialEq, Eq)]
pub struct Signature<P: ParameterSet>(pub(crate) P::SignatureBytes);

impl<P: ParameterSet> Signature<P> {
    pub(crate) const BLANK: Self = Self(Bytes::ZERO);

    /// A copy of the bytes. `as_ref` borrows them instead.
    pub fn to_bytes(&self) -> P::SignatureBytes {
        self.0.clone()
    }
}

impl<P: ParameterSet> AsRef<[u8]> for Signature<P> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

/// Fails unless the length is exactly that of the parameter set.
impl<P: ParameterSet> TryFrom<&[u8]> for Signature<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self).map_err(|_| Error::new())
    }
}

impl<P: ParameterSet> SignatureEncoding for Signature<P> {
    type Repr = P::SignatureBytes;
}

impl<P: ParameterSet<SignatureBytes = [u8; N]>, const N: usize> From<Signature<P>> for [u8; N] {
    fn from(signature: Signature<P>) -> Self {
        signature.0
    }
}

impl<P: ParameterSet> Hash for Signature<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_ref().hash(state);
    }
}

impl<P: ParameterSet> fmt::Debug for Signature<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({:02x?}, ..)", &self.as_ref()[..P::PARAMETERS.n])
    }
}
