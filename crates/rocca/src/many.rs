//! The batch calls on a slice of packets.

use crate::key::Rocca;
use aead::Error;
use aead_batch::Packet;

/// The older form of [`AeadBatch`](crate::AeadBatch), on a slice. This trait is sealed.
///
/// Both run the same code. Here the packets stay with the caller, and a refusal holds back all.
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
    /// Encrypts each packet and writes its tag. Unique nonces are the caller's duty.
    ///
    /// # Errors
    /// If [`encrypt_batch`](crate::AeadBatch::encrypt_batch) would refuse any packet. Nothing is
    /// written then.
    fn encrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;

    /// Decrypts each packet. [`Packet::plaintext`] then tells which were authentic.
    ///
    /// # Errors
    /// If any packet is forged: its output is its ciphertext, and the others are decrypted all the same.
    /// Also, with nothing written, if any packet is refused.
    fn decrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;
}
