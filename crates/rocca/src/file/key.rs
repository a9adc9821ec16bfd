//! The key that users keep.

use aes_round::__internal::{Backend, WithBackend, wipe};

/// A key for any number of files. The [module](super) lists the ways to seal and open them.
#[derive(Clone)]
pub struct FileKey {
    bytes: [u8; 32],
    pub(super) backend: Backend,
}

impl FileKey {
    /// A key from 32 uniformly random bytes, such as those that [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self { bytes: *bytes, backend: Backend::detect() }
    }

    /// The secret, for a key store.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }
}

#[cfg(feature = "rand_core")]
impl aead::Generate for FileKey {
    fn try_generate_from_rng<R: aead::rand_core::TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let mut key = Self::from_bytes(&[0; 32]);
        rng.try_fill_bytes(&mut key.bytes)?;
        Ok(key)
    }
}

#[doc(hidden)]
impl WithBackend for FileKey {
    fn with_backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }
}

aes_round::holds_secrets!(FileKey);

impl Drop for FileKey {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}
