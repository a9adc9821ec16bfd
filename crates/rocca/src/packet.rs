//! The public face of batches.

use crate::key::Rocca;
use crate::one_shot::Context;
use crate::state::Mode;
use aead::{Error, Nonce, Tag};
use aes_round::__internal::{Chunk, tags_match};
use core::fmt;

/// An AEAD that can take one packet in each vector lane. This trait is sealed.
///
/// The results are exactly those of single calls, for any mix of keys and lengths.
///
/// ```
/// use rocca::{AeadMany, KeyInit, Packet, RoccaS};
///
/// let (alice, bob) = (RoccaS::new(&[1; 32].into()), RoccaS::new(&[2; 32].into()));
/// let nonce = [0; 16].into(); // once for each key
/// let (mut first, mut second) = (*b"for Alice", *b"for Bob");
/// let [mut first_tag, mut second_tag] = Default::default();
///
/// RoccaS::encrypt_many(&mut [
///     Packet::new(&alice, &nonce, b"header", &mut first, &mut first_tag),
///     Packet::new(&bob, &nonce, b"header", &mut second, &mut second_tag),
/// ])?;
///
/// let mut packets = [
///     Packet::new(&alice, &nonce, b"header", &mut first, &mut first_tag),
///     Packet::new(&bob, &nonce, b"forged", &mut second, &mut second_tag),
/// ];
/// assert!(RoccaS::decrypt_many(&mut packets).is_err());
/// assert_eq!(packets[0].plaintext()?, b"for Alice");
/// assert!(packets[1].plaintext().is_err());
/// # Ok::<(), rocca::aead::Error>(())
/// ```
pub trait AeadMany: Rocca {
    /// Encrypts each packet in place and writes its tag. Unique nonces are the caller's duty.
    ///
    /// # Errors
    /// If a packet has been through a call before, or passes a limit. Nothing is written then.
    fn encrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;

    /// Decrypts each packet in place. [`Packet::plaintext`] then tells which were authentic.
    ///
    /// # Errors
    /// If any packet is forged: it keeps its ciphertext, and the others are decrypted all the same.
    /// Also, with nothing written, in the cases in which [`encrypt_many`](Self::encrypt_many) fails.
    fn decrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;
}

/// One message of a batch, with its own key and nonce. It goes through one call only.
pub struct Packet<'a, C: Rocca> {
    pub(crate) cipher: &'a C,
    pub(crate) nonce: Nonce<C>,
    pub(crate) ad: &'a [u8],
    pub(crate) buffer: &'a mut [u8],
    pub(crate) tag: &'a mut Tag<C>,
    pub(crate) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Fresh,
    Encrypted,
    Authentic,
    Forged,
}

impl<'a, C: Rocca> Packet<'a, C> {
    /// Copies the nonce and borrows the rest. Encryption writes `tag`, and decryption reads it.
    #[inline]
    pub fn new(
        cipher: &'a C,
        nonce: &Nonce<C>,
        associated_data: &'a [u8],
        buffer: &'a mut [u8],
        tag: &'a mut Tag<C>,
    ) -> Self {
        Self {
            cipher,
            nonce: nonce.clone(),
            ad: associated_data,
            buffer,
            tag,
            status: Status::Fresh,
        }
    }

    /// The decrypted message.
    ///
    /// # Errors
    /// Unless [`AeadMany::decrypt_many`] has found this packet authentic.
    #[inline]
    pub fn plaintext(&self) -> Result<&[u8], Error> {
        if self.status == Status::Authentic { Ok(self.buffer) } else { Err(Error) }
    }

    #[inline]
    pub(crate) fn parts(&mut self) -> (Context<'_>, &mut [u8]) {
        (self.cipher.keyed().context(&self.nonce, self.ad), self.buffer)
    }

    /// Takes the tag that the cipher has computed. A forgery still holds plaintext afterwards.
    #[inline(always)]
    pub(crate) fn write_or_check_tag(&mut self, mode: Mode, tag: &Chunk) {
        let tag = &tag[..self.tag.len()];
        self.status = if mode == Mode::Encrypt {
            self.tag.copy_from_slice(tag);
            Status::Encrypted
        } else if tags_match(tag, self.tag) {
            Status::Authentic
        } else {
            Status::Forged
        };
    }
}

impl<C: Rocca> fmt::Debug for Packet<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packet").field("status", &self.status).finish_non_exhaustive()
    }
}
