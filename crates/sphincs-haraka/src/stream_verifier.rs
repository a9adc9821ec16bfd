//! Verifying a message that comes in pieces.

use crate::scheme::{Scheme, squeeze};
use digest::Update;
use haraka::{HarakaS, Seeded};
use signature::Error;

/// A verification that is taking its message. It borrows the signature, and copies none of it.
///
/// [`VerifyingKey::verify_stream`](crate::VerifyingKey::verify_stream) makes one.
#[must_use = "nothing is verified before `finalize_and_verify`"]
pub struct StreamVerifier<'a> {
    scheme: Scheme,
    signature: &'a [u8],
    digest: HarakaS,
}

impl<'a> StreamVerifier<'a> {
    /// `signature` must have the right length.
    #[inline]
    pub(crate) fn new(scheme: Scheme, seeded: &Seeded, signature: &'a [u8]) -> Self {
        let mut verifier = Self { scheme, signature, digest: seeded.xof() };
        scheme.start_digest(&mut verifier.digest, signature);
        verifier
    }

    /// Appends to the message. Nothing in it may be trusted yet.
    pub fn update(&mut self, piece: &[u8]) {
        self.digest.update(piece);
    }

    /// Ends the message.
    ///
    /// # Errors
    /// Unless the signature is that of the whole message under the key.
    #[inline(always)]
    pub fn finalize_and_verify(mut self) -> Result<(), Error> {
        self.verify_in_place()
    }

    // A verifier is large for a bootloader's stack, and this way the caller does not copy it.
    #[inline]
    fn verify_in_place(&mut self) -> Result<(), Error> {
        let digest = squeeze(&mut self.digest);
        let seeded = haraka::__internal::constants(&self.digest);
        if self.scheme.verify(seeded, &digest, self.signature) { Ok(()) } else { Err(Error::new()) }
    }
}

/// Each write is an [`update`](Self::update), and never fails.
#[cfg(feature = "std")]
impl std::io::Write for StreamVerifier<'_> {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

aes_round::opaque_debug!(StreamVerifier<'_>);
