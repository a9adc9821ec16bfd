//! The tables of the vector-permute round, derived at compile time.
//!
//! A byte shuffle looks up 16 entries, so the inversion of the S-box is done in the subfield
//! GF(16), after Hamburg, "Accelerating AES with Vector Permute Instructions" (CHES 2009).
//!
//! Take `t` with `t' = t^16 = t + 1`, and let `z = t t'`, which lies in GF(16). Write a byte as
//! `x = i t + j t'`, and let `k = i + j`. Its norm is `N = z k^2 + i j`, and then
//!
//! - `io = j + 1 / (1/i + 1/(z k))` is `N / (z k + i)`, and `jo` likewise, with `i` and `j` swapped;
//! - `1/x = (t' + z) / io + (t + z) / jo`.
//!
//! Each step looks up one nibble. The tables map `1/0` to an index whose lookup gives zero, so that it behaves
//! like infinity.

use crate::bytes::Bytes16;
use crate::word::ZERO_BYTE;

/// The product in the field of AES.
const fn multiply(mut a: u8, b: u8) -> u8 {
    let (mut product, mut bit) = (0, 0);
    while bit < 8 {
        product ^= a * (b >> bit & 1);
        (a, bit) = ((a << 1) ^ (0x1b * (a >> 7)), bit + 1);
    }
    product
}

const fn power(x: u8, exponent: u8) -> u8 {
    if exponent == 0 {
        return 1;
    }
    let root = power(x, exponent / 2);
    multiply(multiply(root, root), if exponent % 2 == 1 { x } else { 1 })
}

const T: u8 = {
    let mut t = 0;
    while power(t, 16) != t ^ 1 {
        t += 1;
    }
    t
};
const Z: u8 = multiply(T, T ^ 1);

/// The element of GF(16) that each nibble stands for: its bits count powers of a generator.
const ELEMENTS: Bytes16 = {
    let (mut elements, mut n) = ([0; 16], 1_usize);
    while n < 16 {
        elements[n] = elements[n & (n - 1)] ^ power(3, 17 * n.trailing_zeros() as u8);
        n += 1;
    }
    elements
};

/// `i` and `k` of each byte, as the high and the low nibble.
const COORDINATES: [u8; 256] = {
    let (mut coordinates, mut n) = ([0; 256], 0);
    while n < 256 {
        let (i, k) = (ELEMENTS[n / 16], ELEMENTS[n % 16]);
        coordinates[(multiply(i, T) ^ multiply(i ^ k, T ^ 1)) as usize] = n as u8;
        n += 1;
    }
    coordinates
};

/// `1 / (factor * n)` for each nibble `n`.
const fn reciprocals(factor: u8) -> Bytes16 {
    let (mut table, mut n) = ([ZERO_BYTE; 16], 1);
    while n < 16 {
        let reciprocal = power(multiply(factor, ELEMENTS[n]), 14);
        table[n] = 0;
        while ELEMENTS[table[n] as usize] != reciprocal {
            table[n] += 1;
        }
        n += 1;
    }
    table
}

pub(super) const RECIPROCALS: Bytes16 = reciprocals(1);
pub(super) const RECIPROCALS_OF_Z_TIMES: Bytes16 = reciprocals(Z);

/// The constant of the S-box's affine map. MixColumns leaves it as it is.
pub(super) const SBOX_CONSTANT: u8 = 0x63;

/// The linear part of the S-box's affine map.
const fn linear(x: u8) -> u8 {
    x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4)
}

const fn inverse_linear(x: u8) -> u8 {
    x.rotate_left(1) ^ x.rotate_left(3) ^ x.rotate_left(6)
}

/// Tables for the low and the high nibble of a byte. The XOR of their entries gives the coordinates of the field
/// element that the S-box, or the inverse S-box, must invert.
pub(super) const fn input_tables(inverse: bool) -> [Bytes16; 2] {
    let (mut tables, mut n) = ([[0; 16]; 2], 0);
    while n < 32 {
        let byte = if n < 16 { n as u8 } else { (n as u8) << 4 };
        let constant = if n < 16 { SBOX_CONSTANT } else { 0 };
        let x = if inverse { inverse_linear(byte ^ constant) } else { byte };
        tables[n / 16][n % 16] = COORDINATES[x as usize];
        n += 1;
    }
    tables
}

/// Tables for `io` and `jo`, whose entries add up to `factor` times the output of the inverse
/// S-box, or of the S-box without its constant.
pub(super) const fn output_tables(inverse: bool, factor: u8) -> [Bytes16; 2] {
    let (mut tables, mut n) = ([[0; 16]; 2], 0);
    while n < 32 {
        let numerator = if n < 16 { T ^ 1 ^ Z } else { T ^ Z };
        let term = multiply(numerator, power(ELEMENTS[n % 16], 14));
        tables[n / 16][n % 16] = multiply(factor, if inverse { term } else { linear(term) });
        n += 1;
    }
    tables
}
