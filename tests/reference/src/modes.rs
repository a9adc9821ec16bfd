//! The hash modes of the Areion paper, on any permutation.

use crate::xor;
use hex_literal::hex;

/// A permutation of 32 or 64 bytes.
pub type Permutation = fn(&[u8]) -> Vec<u8>;

/// Davies-Meyer, truncated to 32 bytes.
pub fn davies_meyer(p: impl Fn(&[u8]) -> Vec<u8>, x: &[u8]) -> Vec<u8> {
    let y = xor(&p(x), x);
    if y.len() == 32 { y } else { [&y[8..16], &y[24..40], &y[48..56]].concat() }
}

/// Appends 0x80, zeros, and the low `length_bytes` bytes of the bit length.
pub fn pad(message: &[u8], block: usize, length_bytes: usize) -> Vec<u8> {
    let mut padded = [message, &[0x80]].concat();
    while !(padded.len() + length_bytes).is_multiple_of(block) {
        padded.push(0);
    }
    padded.extend(&(8 * message.len() as u64).to_be_bytes()[8 - length_bytes..]);
    padded
}

/// The Merkle-Damgård chain over whole blocks.
pub fn chain(p: Permutation, blocks: &[u8]) -> Vec<u8> {
    let iv = hex!("6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19");
    blocks.chunks(32).fold(iv.to_vec(), |h, block| davies_meyer(p, &[block, &h].concat()))
}

/// The padded Merkle-Damgård hash.
pub fn merkle_damgard(p: Permutation, length_bytes: usize, message: &[u8]) -> Vec<u8> {
    chain(p, &pad(message, 32, length_bytes))
}
