//! The key that users keep.

use super::Error;
use super::secret::Secret;
use aes_round::__internal::{Backend, WithBackend};
use hkdf::Hkdf;
use sha2::Sha512;

/// A key for any number of files. The [module](super) lists the ways to seal and open them.
///
/// To store it as text, use `to_text` and `str::parse`.
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// use rocca::{aead::Generate, file::FileKey};
///
/// let key = FileKey::generate();
/// let (sealed, text) = (key.seal(b"notes.txt", b"data")?, key.to_text()); // Keep the text secret.
///
/// let key: FileKey = text.parse()?;
/// assert_eq!(key.open(b"notes.txt", &sealed)?, b"data");
/// # }
/// # Ok::<(), rocca::file::Error>(())
/// ```
#[derive(Clone)]
pub struct FileKey {
    pub(super) master: Secret<Master>,
    pub(super) backend: Backend,
}

#[derive(Clone)]
pub(super) struct Master {
    bytes: [u8; 32],
    /// Keyed once, which saves two of the seven blocks of SHA-512 that a file would take.
    pub(super) hkdf: Hkdf<Sha512>,
}

impl FileKey {
    /// A key from 32 uniformly random bytes, such as those that [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        Self::filled_by(&mut |key| *key = *bytes)
    }

    /// The secret, for a key store.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.master.bytes
    }

    /// `fill` runs on the part of the stack that is cleared.
    pub(super) fn filled_by(fill: &mut dyn FnMut(&mut [u8; 32])) -> Self {
        let master = Secret::new(|| {
            // `from_prk` wants a key as long as the hash. HMAC pads its key with zeros, so this is the same.
            let mut padded = [[0; 32]; 2];
            fill(&mut padded[0]);
            let hkdf = Hkdf::from_prk(padded.as_flattened()).expect("it is as long as the hash");
            Master { bytes: padded[0], hkdf }
        });
        Self { master, backend: Backend::detect() }
    }
}

impl TryFrom<&[u8]> for FileKey {
    type Error = Error;

    /// As [`from_bytes`](Self::from_bytes). Any other length than 32 gives [`Error::BadKeyLen`].
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self::from_bytes).map_err(|_| Error::BadKeyLen)
    }
}

#[cfg(feature = "rand_core")]
impl aead::Generate for FileKey {
    fn try_generate_from_rng<R: aead::rand_core::TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        let mut outcome = Ok(());
        let key = Self::filled_by(&mut |key| outcome = rng.try_fill_bytes(key));
        outcome.map(|()| key)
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
