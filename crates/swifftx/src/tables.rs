//! Tables that are made at compile time: the transform's weights, and keys in lane order.
//!
//! Output `i = c + 8d` of the transform of a word is the sum over its bytes `B_p` of
//! `weight(i, p) * T_c(B_p)`. Since `42^8 = 2` and `2^8 = -1` modulo 257, `T_c` only moves bits and
//! flips signs: `T_c(B) = (perm_c(B) ^ M_c) - M_c`. The repository's `docs/swifftx.md` derives this.

use crate::randomizers::RANDOMIZERS;

const fn reverse3(x: usize) -> usize {
    (x as u8).reverse_bits() as usize >> 5
}

/// The residue in -128..=128.
const fn centre(x: u16) -> i16 {
    if x > 128 { x as i16 - 257 } else { x as i16 }
}

/// `42^((2i + 1) * rev3(p))`, centred. Its magnitude is at most 124.
pub(crate) const fn weight(i: usize, p: usize) -> i16 {
    let (mut power, mut exponent) = (1, (2 * i + 1) * reverse3(p) % 128);
    while exponent > 0 {
        (power, exponent) = (power * 42 % 257, exponent - 1);
    }
    centre(power)
}

/// Where `perm_c` sends `bit`. It is the same for `c` and `c + 4`.
pub(crate) const fn destination(c: usize, bit: usize) -> usize {
    (2 * c + 1) * reverse3(bit) % 8
}

/// `M_c`: the moved bits that count as negative.
pub(crate) const fn negated(c: usize) -> u8 {
    let (mut mask, mut bit) = (0, 0);
    while bit < 8 {
        mask |= (((2 * c + 1) * reverse3(bit) / 8 % 2) as u8) << destination(c, bit);
        bit += 1;
    }
    mask
}

/// A key with its entries in -128..=128, in each order in which some backend multiplies by it.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct KeyTables {
    /// Indexed by `c`, `d` and the word.
    pub(crate) planes: [[[i16; 32]; 8]; 8],
    /// Indexed by the pair of words, and then by [`pair_lane`].
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    pub(crate) pairs: [[[i16; 2]; 64]; 16],
}

impl KeyTables {
    pub(crate) const fn new(rows: &[[u16; 64]; 32]) -> Self {
        let mut tables = Self {
            planes: [[[0; 32]; 8]; 8],
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            pairs: [[[0; 2]; 64]; 16],
        };
        let mut n = 0;
        while n < 32 * 64 {
            let (word, i) = (n / 64, n % 64);
            tables.planes[i % 8][i / 8][word] = centre(rows[word][i]);
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            {
                tables.pairs[word / 2][pair_lane(i)][word % 2] = centre(rows[word][i]);
            }
            n += 1;
        }
        tables
    }
}

/// The 32-bit lane, across four 512-bit registers, in which packing leaves output `i`.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) const fn pair_lane(i: usize) -> usize {
    let (c, d) = (i % 8, i / 8);
    d / 2 * 16 + c / 2 * 4 + d % 2 * 2 + c % 2
}

pub(crate) static A1: KeyTables = KeyTables::new(&RANDOMIZERS[1]);
pub(crate) static A2: KeyTables = KeyTables::new(&RANDOMIZERS[2]);
