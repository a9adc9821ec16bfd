//! The three editions of Rocca.

use crate::aes::a;
use crate::{Word, words, xor};
use hex_literal::hex;

const Z0: Word = Word(hex!("cd65ef239144377122ae28d7982f8a42"));
const Z1: Word = Word(hex!("bcdb8981a5dbb5e92f3b4deccffbc0b5"));
const ZERO: Word = Word([0; 16]);

/// Which cipher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Rocca of ToSC 2021(2).
    Rocca2021,
    /// Rocca of ePrint 2022/116.
    Rocca2023,
    /// Rocca-S.
    RoccaS,
}
use Edition::{Rocca2021, Rocca2023, RoccaS};

struct State {
    edition: Edition,
    s: Vec<Word>,
}

impl State {
    fn new(edition: Edition, key: &[u8], nonce: &[u8]) -> Self {
        let ([k0, k1], [n]) = (words(key), words(nonce));
        let s = match edition {
            RoccaS => vec![k1, n, Z0, k0, Z1, n ^ k1, ZERO],
            _ => vec![k1, n, Z0, Z1, n ^ k1, ZERO, k0, ZERO],
        };
        let mut state = Self { edition, s };
        state.rounds([Z0, Z1]);
        let mask = match edition {
            Rocca2021 => vec![ZERO; 8],
            Rocca2023 => vec![k0, ZERO, ZERO, ZERO, k1, ZERO, ZERO, ZERO],
            RoccaS => vec![k0, k0, k1, k0, k0, k1, k1],
        };
        state.s = state.s.iter().zip(mask).map(|(&s, k)| s ^ k).collect();
        state
    }

    fn update(&mut self, [x0, x1]: [Word; 2]) {
        self.s = match self.s[..] {
            [s0, s1, s2, s3, s4, s5, s6] => {
                vec![
                    s6 ^ s1,
                    a(s0) ^ x0,
                    a(s1) ^ s0,
                    a(s2) ^ s6,
                    a(s3) ^ x1,
                    a(s4) ^ s3,
                    a(s5) ^ s4,
                ]
            }
            [s0, s1, s2, s3, s4, s5, s6, s7] => {
                vec![
                    s7 ^ x0,
                    a(s0) ^ s7,
                    s1 ^ s6,
                    a(s2) ^ s1,
                    s3 ^ x1,
                    a(s4) ^ s3,
                    a(s5) ^ s4,
                    s0 ^ s6,
                ]
            }
            _ => unreachable!(),
        };
    }

    fn rounds(&mut self, x: [Word; 2]) {
        for _ in 0..if self.edition == RoccaS { 16 } else { 20 } {
            self.update(x);
        }
    }

    fn out(&self) -> Vec<u8> {
        let s = &self.s;
        match self.edition {
            RoccaS => [(a(s[3] ^ s[5]) ^ s[0]).0, (a(s[4] ^ s[6]) ^ s[2]).0].concat(),
            _ => [(a(s[1]) ^ s[5]).0, (a(s[0] ^ s[4]) ^ s[2]).0].concat(),
        }
    }

    fn tag(&self) -> Vec<u8> {
        let sum = |words: &[Word]| words.iter().fold(ZERO, |sum, &word| sum ^ word).0;
        match self.edition {
            RoccaS => [sum(&self.s[..4]), sum(&self.s[4..])].concat(),
            _ => sum(&self.s).to_vec(),
        }
    }
}

/// The ciphertext and the tag.
pub fn encrypt(
    edition: Edition,
    key: &[u8],
    nonce: &[u8],
    ad: &[u8],
    message: &[u8],
) -> (Vec<u8>, Vec<u8>) {
    let mut state = State::new(edition, key, nonce);
    for chunk in ad.chunks(32) {
        state.update(words(chunk));
    }
    let mut ciphertext = Vec::new();
    for chunk in message.chunks(32) {
        ciphertext.extend(xor(chunk, &state.out()));
        state.update(words(chunk));
    }
    state.rounds([ad, message].map(|data| Word((8 * data.len() as u128).to_le_bytes())));
    (ciphertext, state.tag())
}
