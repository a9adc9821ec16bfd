//! Raw mode: the ciphertext of the AEAD with no associated data, and no tag.
//!
//! **Hazardous:** it has no integrity, and decrypting chosen ciphertexts under one nonce reveals as much to an
//! attacker as nonce reuse does. One key and nonce must serve one message in one mode. The plaintext feeds the
//! state, so this is no XOR stream cipher and the two directions differ. For Rocca-S the mode is not confirmed
//! against the draft's own text.

use crate::key::Rocca;
use crate::running::Running;
use crate::state::Mode;
use aead::Nonce;
use aead::inout::InOutBuf;

/// Encrypts a whole message.
pub fn raw_encrypt<C: Rocca>(cipher: &C, nonce: &Nonce<C>, buffer: InOutBuf<'_, '_, u8>) {
    Running::start(cipher, nonce).crypt(Mode::Encrypt, buffer);
}

/// Decrypts a whole message, which nothing has authenticated.
pub fn raw_decrypt<C: Rocca>(cipher: &C, nonce: &Nonce<C>, buffer: InOutBuf<'_, '_, u8>) {
    Running::start(cipher, nonce).crypt(Mode::Decrypt, buffer);
}
