//! BLAKE, the SHA-3 finalist, with no salt.

use crate::chacha::QUARTERS;
use hex_literal::hex;

const IV: [u8; 64] = hex!(
    "6a09e667f3bcc908 bb67ae8584caa73b 3c6ef372fe94f82b a54ff53a5f1d36f1"
    "510e527fade682d1 9b05688c2b3e6c1f 1f83d9abfb41bd6b 5be0cd19137e2179"
);
const PI: [u8; 128] = hex!(
    "243f6a8885a308d3 13198a2e03707344 a4093822299f31d0 082efa98ec4e6c89"
    "452821e638d01377 be5466cf34e90c6c c0ac29b7c97c50dd 3f84d5b5b5470917"
    "9216d5d98979fb1b d1310ba698dfb5ac 2ffd72dbd01adfb7 b8e1afed6a267e96"
    "ba7c9045f12c7f99 24a19947b3916cf7 0801f2e2858efc16 636920d871574e69"
);
/// Each byte has the two indices of one call of G.
const SIGMA: [u8; 80] = hex!(
    "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d"
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0"
);

/// BLAKE-256 or BLAKE-512, by the `bits` of the digest.
pub fn blake(bits: usize, message: &[u8]) -> Vec<u8> {
    let (w, size) = (bits / 8, bits / 64);
    let (rounds, rotations) = if w == 32 { (14, [16, 12, 8, 7]) } else { (16, [32, 25, 16, 11]) };
    let number = |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte));
    let words = |bytes: &[u8]| bytes.chunks(size).map(number).collect::<Vec<_>>();
    let (c, modulus, len) = (words(&PI), 1 << w, 8 * message.len() as u128);
    let mut h: Vec<_> = IV.chunks(8).map(|word| number(&word[..size])).collect();

    let mut padded = [message, &[0x80]].concat();
    padded.resize((padded.len() + 2 * size).next_multiple_of(16 * size) - 2 * size, 0);
    *padded.last_mut().unwrap() |= 1;
    padded.extend(&len.to_be_bytes()[16 - 2 * size..]);
    for (before, block) in (0..).step_by(16 * w).zip(padded.chunks(16 * size)) {
        let t = if before < len { len.min(before + 16 * w as u128) } else { 0 };
        let (m, [low, high]) = (words(block), [t % modulus, t / modulus]);
        let mut v = [&h, &c[..4], &[c[4] ^ low, c[5] ^ low, c[6] ^ high, c[7] ^ high]].concat();
        for (&sigma, [a, b, x, y]) in SIGMA.iter().cycle().zip(QUARTERS.repeat(rounds)) {
            let (i, j) = (usize::from(sigma / 16), usize::from(sigma % 16));
            let steps =
                [(a, b, m[i] ^ c[j], y), (x, y, 0, b), (a, b, m[j] ^ c[i], y), (x, y, 0, b)];
            for ((sum, addend, input, rotated), r) in steps.into_iter().zip(rotations) {
                v[sum] = (v[sum] + v[addend] + input) % modulus;
                let word = v[rotated] ^ v[sum];
                v[rotated] = (word >> r | word << (w - r)) % modulus;
            }
        }
        h = (0..8).map(|k| h[k] ^ v[k] ^ v[k + 8]).collect();
    }
    h.iter().flat_map(|word| word.to_be_bytes()[16 - size..].to_vec()).collect()
}
