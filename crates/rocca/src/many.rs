//! The batch calls on a slice of packets.

use crate::key::Rocca;
use aead::Error;
use aead_batch::Packet;

/// The older form of [`AeadBatch`](crate::AeadBatch), on a slice. This trait is sealed.
///
/// Both run the same code. Here the packets stay with the caller, and a refusal holds back all.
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
