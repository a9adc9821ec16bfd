//! The steps of FIPS 197.

use crate::Word;
use std::array::from_fn;
use std::sync::LazyLock;

/// Multiplication by x in GF(2^8).
pub fn double(a: u8) -> u8 {
    (a << 1) ^ if a < 0x80 { 0 } else { 0x1b }
}

/// Multiplication in GF(2^8).
pub fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = double(a);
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
        double(below(0)) ^ (double(below(1)) ^ below(1)) ^ below(2) ^ below(3)
    }))
}

/// A whole round without its key.
pub fn a(x: Word) -> Word {
    m(s(x))
}
