//! The loops that `run.mjs` times.

use rocca::{AeadInOut, KeyInit};
use std::hint::black_box;

fn encrypt<A: AeadInOut + KeyInit>(len: usize, count: usize) {
    let (cipher, nonce) = (A::new(&black_box(Default::default())), Default::default());
    let buffer = &mut vec![0; len][..];
    for _ in 0..count {
        black_box(&cipher.encrypt_inout_detached(black_box(&nonce), &[0x17; 13], buffer.into()));
    }
}

macro_rules! export {
    ($($name:ident: $cipher:ty;)*) => {$(
        /// Encrypts `count` messages of `len` bytes.
        #[unsafe(no_mangle)]
        pub extern "C" fn $name(len: usize, count: usize) {
            encrypt::<$cipher>(len, count);
        }
    )*};
}

export! {
    rocca_s: rocca::RoccaS;
    areion_256_opp: areion::Areion256Opp;
    chacha20_poly1305: chacha20poly1305::ChaCha20Poly1305;
    aes_256_gcm: aes_gcm::Aes256Gcm;
}
