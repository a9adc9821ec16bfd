//! Haraka v2 and Haraka-S, with the constants derived from pi.

use crate::aes::a;
use crate::modes::davies_meyer;
use crate::{Word, digits, words, xor};
use std::array::from_fn;
use std::sync::LazyLock;

static RC: LazyLock<Vec<Word>> = LazyLock::new(|| {
    let parities =
        |places: &[u8]| places.iter().rfold(0, |bits, digit| bits << 1 | u128::from(digit & 1));
    digits::PI[..48 * 128].chunks(128).map(|places| Word(parities(places).to_le_bytes())).collect()
});

/// A number of rounds and their constants.
#[derive(Clone, Debug)]
pub struct Haraka {
    rounds: usize,
    /// `RC` or `RC'`.
    pub constants: Vec<Word>,
}

impl Haraka {
    /// With the paper's constants.
    pub fn standard(rounds: usize) -> Self {
        Self { rounds, constants: RC.clone() }
    }

    /// With the constants of a seed.
    pub fn seeded(seed: &[u8]) -> Self {
        Self { rounds: 5, constants: words::<40>(&Self::standard(5).sponge(seed, 640)).to_vec() }
    }

    /// The permutation of 32 or 64 bytes.
    pub fn pi(&self, input: &[u8]) -> Vec<u8> {
        let mix: &[usize] = match input.len() {
            32 => &[0, 4, 1, 5, 2, 6, 3, 7],
            _ => &[3, 11, 7, 15, 8, 0, 12, 4, 9, 1, 13, 5, 2, 10, 6, 14],
        };
        let (b, mut s) = (input.len() / 16, words::<4>(input));
        for t in 0..self.rounds {
            for layer in [2 * t, 2 * t + 1] {
                for j in 0..b {
                    s[j] = a(s[j]) ^ self.constants[b * layer + j];
                }
            }
            let old = s;
            for j in 0..b {
                let column = |i: usize| mix[4 * j + i / 4];
                s[j] = Word(from_fn(|i| old[column(i) / 4].0[column(i) % 4 * 4 + i % 4]));
            }
        }
        s.map(|word| word.0)[..b].concat()
    }

    /// Haraka-256 or Haraka-512.
    pub fn hash(&self, input: &[u8]) -> Vec<u8> {
        davies_meyer(|x| self.pi(x), input)
    }

    /// The sponge's state after whole blocks.
    pub fn absorb(&self, blocks: &[u8]) -> Vec<u8> {
        blocks
            .chunks(32)
            .fold(vec![0; 64], |s, block| self.pi(&xor(&s, &[block, &[0; 32]].concat())))
    }

    /// Haraka-S.
    pub fn sponge(&self, message: &[u8], len: usize) -> Vec<u8> {
        let mut padded = [message, &[0x1f]].concat();
        padded.resize(padded.len().next_multiple_of(32), 0);
        *padded.last_mut().unwrap() |= 0x80;
        let mut s = self.absorb(&padded);
        let mut output = s[..32].to_vec();
        while output.len() < len {
            s = self.pi(&s);
            output.extend(&s[..32]);
        }
        output[..len].to_vec()
    }
}
