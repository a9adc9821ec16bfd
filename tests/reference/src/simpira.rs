//! Simpira v2 for b = 2 and b = 4.

use crate::aes::a;
use crate::{Word, words};

/// The permutation of 32 or 64 bytes.
pub fn simpira(input: &[u8]) -> Vec<u8> {
    let b = input.len() / 16;
    let mut x = words::<4>(input)[..b].to_vec();
    let mut c = 0;
    for r in 0..15 {
        for i in (r..r + b).step_by(2) {
            c += 1;
            let integers = [0x00, 0x10, 0x20, 0x30].map(|high| (high ^ c ^ b as u32).to_le_bytes());
            let constant = Word(integers.concat().try_into().unwrap());
            x[(i + 1) % b] = x[(i + 1) % b] ^ a(a(x[i % b]) ^ constant);
        }
    }
    x.iter().flat_map(|word| word.0).collect()
}
