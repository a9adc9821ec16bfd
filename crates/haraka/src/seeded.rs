//! Haraka with round constants derived from a seed.

use crate::constants::RC;
use crate::rounds::Pi;
use aes_round::__internal::{Backend, Bytes16, WithBackend};
use perm_hash::__internal::{hash, hash_many};
use perm_hash::LengthMismatch;

/// The 5-round functions with the constants that SPHINCS+ derives from a public seed.
///
/// No seed, not even the empty one, gives the standard constants.
#[derive(Clone)]
// Aligned, so that no constant straddles two cache lines.
#[cfg_attr(not(target_os = "none"), repr(C, align(16)))]
pub struct Seeded {
    pub(crate) constants: [Bytes16; 40],
    pub(crate) backend: Backend,
}

impl Seeded {
    /// Takes the caller's own round constants, as VerusHash does. Haraka-256 uses the first 20.
    ///
    /// Each is in memory order, as the AES instruction takes it. **No security claim covers the
    /// result**: constants with symmetries, such as zeros, break Haraka.
    #[cfg(feature = "hazmat")]
    pub fn from_constants(constants: &[[u8; 16]; 40]) -> Self {
        Self { constants: *constants, backend: Backend::detect() }
    }

    /// Seeded [`Haraka256`](crate::Haraka256).
    #[must_use]
    #[cfg_attr(not(feature = "precompile"), inline)]
    pub fn haraka256(&self, input: &[u8; 32]) -> [u8; 32] {
        hash(self.backend, self.pi256(), input)
    }

    /// Seeded [`Haraka512`](crate::Haraka512).
    #[must_use]
    #[cfg_attr(not(feature = "precompile"), inline)]
    pub fn haraka512(&self, input: &[u8; 64]) -> [u8; 32] {
        hash(self.backend, self.pi512(), input)
    }

    /// [`haraka256`](Self::haraka256) of each input, many at once in vector lanes.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[cfg_attr(not(feature = "precompile"), inline)]
    pub fn haraka256_many(
        &self,
        inputs: &[[u8; 32]],
        outputs: &mut [[u8; 32]],
    ) -> Result<(), LengthMismatch> {
        hash_many(self.backend, self.pi256(), inputs, outputs)
    }

    /// [`haraka512`](Self::haraka512) of each input, many at once in vector lanes.
    ///
    /// # Errors
    /// If the slices differ in length. Nothing is written then.
    #[cfg_attr(not(feature = "precompile"), inline)]
    pub fn haraka512_many(
        &self,
        inputs: &[[u8; 64]],
        outputs: &mut [[u8; 32]],
    ) -> Result<(), LengthMismatch> {
        hash_many(self.backend, self.pi512(), inputs, outputs)
    }

    /// The paper's constants in the place of derived ones.
    #[inline(always)]
    pub(crate) fn standard() -> Self {
        Self { constants: const { *RC.first_chunk().unwrap() }, backend: Backend::detect() }
    }

    #[inline(always)]
    pub(crate) fn pi256(&self) -> Pi<&[Bytes16; 40], 2, 5> {
        Pi(&self.constants)
    }

    #[inline(always)]
    pub(crate) fn pi512(&self) -> Pi<&[Bytes16; 40], 4, 5> {
        Pi(&self.constants)
    }
}

#[doc(hidden)]
impl WithBackend for Seeded {
    fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }
}

aes_round::opaque_debug!(Seeded);
