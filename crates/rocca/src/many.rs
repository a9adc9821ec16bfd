//! The batch calls on a slice of packets.

use crate::key::Rocca;
use aead::Error;
use aead_batch::Packet;

/// Batches as slices of packets, for the Rocca types. This trait is sealed.
///
/// It runs the same code as [`AeadBatch`](crate::AeadBatch), which takes any iterator and gives a
/// result for each packet. Here the packets stay with the caller, and a refusal holds back all.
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
    /// If a packet is too short, has been through a call before, or passes a limit. Nothing is
    /// written then.
    fn encrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;

    /// Decrypts each packet in place. [`Packet::plaintext`] then tells which were authentic.
    ///
    /// # Errors
    /// If any packet is forged: it keeps its ciphertext, and the others are decrypted all the same.
    /// Also, with nothing written, in the cases in which [`encrypt_many`](Self::encrypt_many) fails.
    fn decrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error>;
}
