//! C2SP's chunked encryption, version 1, on Rocca-S and SHA-512.

use crate::rocca::{Edition, encrypt};
use crate::xor;
use sha2::{Digest, Sha512};

fn hmac(key: &[u8], message: &[u8]) -> Vec<u8> {
    let key = [key, &vec![0; 128 - key.len()]].concat();
    let hash = |pad, rest: &[u8]| Sha512::digest([&xor(&key, &[pad; 128]), rest].concat());
    hash(0x5c, &hash(0x36, message)).to_vec()
}

/// The sealed file.
pub fn seal(key: &[u8], salt: &[u8], context: &[u8], plaintext: &[u8]) -> Vec<u8> {
    let info =
        [b"c2sp.org/chunked-encryption@v1+", &b"AEAD_ROCCA_S"[..], &[0], salt, context].concat();
    let t1 = hmac(key, &[&info[..], &[1]].concat());
    let t2 = hmac(key, &[&t1[..], &info, &[2]].concat());
    let derived = [t1, t2].concat();
    let (file_key, base_nonce, commitment) = (&derived[..32], &derived[32..48], &derived[48..80]);

    let mut sealed = [salt, commitment].concat();
    for k in 0..=plaintext.len() / 16384 {
        let chunk = &plaintext[16384 * k..plaintext.len().min(16384 * (k + 1))];
        let nonce = xor(base_nonce, &(k as u128).to_be_bytes());
        let (ciphertext, tag) = encrypt(Edition::RoccaS, file_key, &nonce, &[], chunk);
        sealed.extend([ciphertext, tag].concat());
    }
    sealed
}
