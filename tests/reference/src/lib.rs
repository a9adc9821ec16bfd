//! Each algorithm as its definition states it: slow, with tables, and sharing no code with the
//! libraries. Never use these on secrets.

pub mod aes;
pub mod aes_hashes;
pub mod areion;
pub mod blake;
pub mod chacha;
pub mod digits;
pub mod file;
pub mod haraka;
pub mod modes;
pub mod opp;
pub mod rocca;
pub mod simpira;
pub mod sphincs;
pub mod sphincs256;
pub mod swifftx;

use std::array::from_fn;
use std::ops::BitXor;

/// Sixteen bytes in memory order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word(pub [u8; 16]);

impl BitXor for Word {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] ^ other.0[i]))
    }
}

/// Cuts `bytes` into `N` words, padding with zeros.
pub fn words<const N: usize>(bytes: &[u8]) -> [Word; N] {
    assert!(bytes.len() <= 16 * N);
    from_fn(|w| Word(from_fn(|i| *bytes.get(16 * w + i).unwrap_or(&0))))
}

/// The XOR of two strings, as long as the shorter.
pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(b).map(|(a, b)| a ^ b).collect()
}
