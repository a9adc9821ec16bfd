//! The steps of FIPS 197.

use crate::Word;
use std::array::from_fn;
use std::sync::LazyLock;

/// Multiplication in GF(2^8).
#[inline]
pub fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = (a << 1) ^ ((a >> 7) * 0x1b);
        b >>= 1;
    }
    product
}

/// The S-box: the inverse, then the affine map.
pub static SBOX: LazyLock<[u8; 256]> = LazyLock::new(|| {
    from_fn(|x| {
        let inverse = (1..=255).find(|&y| multiply(x as u8, y) == 1).unwrap_or(0);
        (0..5).fold(0x63, |sum, i| sum ^ inverse.rotate_left(i))
    })
});

/// SubBytes and ShiftRows.
pub fn s(x: Word) -> Word {
    let sbox = &*SBOX;
    Word(from_fn(|i| sbox[usize::from(x.0[(i + 4 * (i % 4)) % 16])]))
}

/// MixColumns.
pub fn m(x: Word) -> Word {
    Word(from_fn(|i| {
        let below = |rows: usize| x.0[i / 4 * 4 + (i + rows) % 4];
        multiply(below(0), 2) ^ multiply(below(1), 3) ^ below(2) ^ below(3)
    }))
}

/// A whole round without its key.
pub fn a(x: Word) -> Word {
    m(s(x))
}
