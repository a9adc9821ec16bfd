//! Decrypting one message that lies in several buffers.

use crate::key::Rocca;
use crate::running::Running;
use crate::saved::Job;
use crate::state::Mode;
use aead::{Error, Nonce, Tag};
use aes_round::__internal::tags_match;

pub(crate) fn decrypt<C: Rocca>(
    cipher: &C,
    nonce: &Nonce<C>,
    ad: &[u8],
    pieces: &mut [&mut [u8]],
    tag: &Tag<C>,
) -> Result<(), Error> {
    if ad.len() as u64 > C::AD_MAX {
        return Err(Error);
    }
    let mut pass = |mode| {
        let (mut running, mut message_len) = (Running::start(cipher, nonce), 0);
        running.absorb(ad);
        running.flush();
        for piece in &mut *pieces {
            message_len += piece.len() as u64;
            running.crypt(mode, (&mut **piece).into());
        }
        running.flush();
        C::resume(&mut running.saved, &mut Job::Tag { ad_len: ad.len() as u64, message_len })
    };
    if tags_match(&pass(Mode::Decrypt)[..tag.len()], tag) {
        return Ok(());
    }
    // Encrypting the plaintext of a forgery gives its ciphertext back.
    pass(Mode::Encrypt);
    Err(Error)
}
