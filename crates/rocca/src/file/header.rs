//! The lengths of a file, its header, and the key that the header leads to.

use super::{Error, FileKey};
use crate::{KeyInit, RoccaS};
use aead_batch::__internal::{End, Format, Layout, Span};
use aes_round::__internal::{WithBackend, tags_match, wipe};
use hkdf::Hkdf;
use sha2::Sha512;

/// The bytes before the first chunk: a salt and a commitment.
pub const HEADER_LEN: usize = SALT_LEN + 32;
/// The plaintext in each chunk but the last.
pub const CHUNK_LEN: usize = 16384;

pub(super) const SALT_LEN: usize = 24;
pub(super) const LAYOUT: Layout<RoccaS> = Layout::new(CHUNK_LEN, End::Short);
const LABEL: &[u8] = b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0";

pub(super) type Header = [u8; HEADER_LEN];
/// What seals and opens the chunks of one file. They have no associated data.
pub(super) type Chunks<A = [u8; 0]> = Format<RoccaS, A>;

/// The length of a sealed file with its header, or `None` if the plaintext has 64 TiB or more.
pub fn sealed_len(plaintext_len: u64) -> Option<u64> {
    Some(HEADER_LEN as u64 + LAYOUT.sealed_len(Span::WHOLE, plaintext_len).ok()?)
}

impl FileKey {
    /// The header and the chunks of the file with this `salt`.
    pub(super) fn derive<A: AsRef<[u8]> + Default>(
        &self,
        context: &[u8],
        salt: &[u8],
    ) -> (Header, Chunks<A>) {
        // `from_prk` wants a key as long as the hash. HMAC pads its key with zeros, so this is the same.
        let (mut padded, mut derived) = ([0; 64], [[0; 16]; 5]);
        padded[..32].copy_from_slice(self.as_bytes());
        Hkdf::<Sha512>::from_prk(&padded)
            .expect("the key is as long as the hash")
            .expand_multi_info(&[LABEL, salt, context], derived.as_flattened_mut())
            .expect("the output is two blocks");

        let [key @ .., base_nonce, _, _] = &derived;
        let cipher = RoccaS::new_from_slice(key.as_flattened()).expect("the key has 32 bytes");
        let chunks = Chunks::new(cipher.with_backend(self.backend), (*base_nonce).into(), LAYOUT);
        let mut header = [0; HEADER_LEN];
        header[..SALT_LEN].copy_from_slice(salt);
        header[SALT_LEN..].copy_from_slice(derived[3..].as_flattened());
        wipe(&mut padded);
        wipe(derived.as_flattened_mut());
        (header, chunks)
    }

    /// The chunks behind `header`, if it commits to this key and `context`.
    pub(super) fn check<A: AsRef<[u8]> + Default>(
        &self,
        context: &[u8],
        header: &Header,
    ) -> Result<Chunks<A>, Error> {
        let (salt, commitment) = header.split_at(SALT_LEN);
        let (expected, chunks) = self.derive(context, salt);
        if tags_match(&expected[SALT_LEN..], commitment) {
            Ok(chunks)
        } else {
            Err(Error::WrongKey)
        }
    }
}

/// A salt from the system.
#[cfg(feature = "getrandom")]
pub(super) fn new_salt() -> Result<[u8; SALT_LEN], Error> {
    aead::Generate::try_generate().map_err(|_| Error::NoRandomness)
}
