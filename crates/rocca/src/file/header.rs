//! The lengths of a file, its header, and the key that the header leads to.

use super::secret::Secret;
use super::{Error, FileKey};
use crate::{KeyInit, RoccaS};
#[cfg(all(feature = "std", feature = "getrandom"))]
use aead_batch::__internal::SealBuffer;
use aead_batch::__internal::{End, Framing, Span, StreamKey};
use aes_round::__internal::{WithBackend, tags_match};

/// The bytes before the first chunk: a salt and a commitment.
pub const HEADER_LEN: usize = SALT_LEN + 32;
/// The plaintext in each chunk but the last.
pub const CHUNK_LEN: usize = 16384;

pub(super) const TAG_LEN: usize = 32;
/// A chunk with its tag.
pub(super) const STRIDE: usize = CHUNK_LEN + TAG_LEN;
pub(super) const SALT_LEN: usize = 24;
pub(super) const FRAMING: Framing<RoccaS> = Framing::new(CHUNK_LEN, End::Short);
const LABEL: &[u8] = b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0";

pub(super) type Header = [u8; HEADER_LEN];
/// The file's own key, which seals and opens its chunks.
pub(super) type ChunkKey = Secret<StreamKey<RoccaS, NoAssociatedData>>;

// Readers and writers take the owned kind. An empty box allocates nothing.
#[cfg(feature = "std")]
type NoAssociatedData = alloc::boxed::Box<[u8]>;
#[cfg(not(feature = "std"))]
type NoAssociatedData = [u8; 0];

/// The length of a sealed file with its header, or `None` if the plaintext has 64 TiB or more.
pub fn sealed_len(plaintext_len: u64) -> Option<u64> {
    Some(HEADER_LEN as u64 + FRAMING.sealed_len(Span::ALL, plaintext_len).ok()?)
}

/// The length of the plaintext in a sealed file, or `None` if no file has that length.
///
/// It is for a listing: it needs no key, and **proves nothing**.
pub fn plaintext_len(sealed_len: u64) -> Option<u64> {
    FRAMING.plaintext_len(Span::ALL, sealed_len.checked_sub(HEADER_LEN as u64)?).ok()
}

/// The place in a file of a byte of its plaintext.
pub(super) fn place_of(position: u64) -> u64 {
    HEADER_LEN as u64 + position + position / CHUNK_LEN as u64 * TAG_LEN as u64
}

/// The chunks from the one that has this byte of the plaintext.
pub(super) fn span_at(position: u64, ends: bool) -> Span {
    Span { first: position / CHUNK_LEN as u64, ends }
}

impl FileKey {
    /// The header and the key of the file with this `salt`.
    pub(super) fn derive(&self, context: &[u8], salt: &[u8]) -> (Header, ChunkKey) {
        let mut header = [0; HEADER_LEN];
        header[..SALT_LEN].copy_from_slice(salt);
        let key = Secret::new(|| {
            let mut derived = [[0; 16]; 5];
            (self.master.hkdf)
                .expand_multi_info(&[LABEL, salt, context], derived.as_flattened_mut())
                .expect("the output is two blocks");
            header[SALT_LEN..].copy_from_slice(derived[3..].as_flattened());
            let [key @ .., base_nonce, _, _] = &derived;
            let cipher = RoccaS::new_from_slice(key.as_flattened()).expect("it has 32 bytes");
            StreamKey::of_file(cipher.with_backend(self.backend), (*base_nonce).into(), FRAMING)
        });
        (header, key)
    }

    /// The key of the file with this `header`, if that commits to this key and `context`.
    pub(super) fn check(&self, context: &[u8], header: &Header) -> Result<ChunkKey, Error> {
        let (salt, commitment) = header.split_at(SALT_LEN);
        let (expected, key) = self.derive(context, salt);
        if tags_match(&expected[SALT_LEN..], commitment) { Ok(key) } else { Err(Error::WrongKey) }
    }

    /// Starts a new file for a call that does I/O.
    #[cfg(all(feature = "std", feature = "getrandom"))]
    pub(super) fn seal_buffer(&self, context: &[u8]) -> Result<SealBuffer<RoccaS>, Error> {
        let (header, key) = self.derive(context, &new_salt()?);
        Ok(SealBuffer::new(key.0, &header))
    }
}

/// A salt from the system.
#[cfg(feature = "getrandom")]
pub(super) fn new_salt() -> Result<[u8; SALT_LEN], Error> {
    aead::Generate::try_generate().map_err(|_| Error::NoRandomness)
}
