//! The S-box, bitsliced. It has no algebraic structure, so this decodes both nibbles and selects.

use crate::constants::SBOX;
use core::array::from_fn;

/// One bit of each of the 256 bytes.
type Slice = [u64; 4];

/// For each output bit and high nibble, the low nibbles that set the bit.
static ROWS: [[u16; 16]; 8] = {
    let mut rows = [[0; 16]; 8];
    let mut n = 0;
    while n < 8 * 256 {
        let (bit, x) = (n / 256, n % 256);
        rows[bit][x / 16] |= (SBOX[x] as u16 >> bit & 1) << (x % 16);
        n += 1;
    }
    rows
};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

pub(super) fn substitute(bytes: &mut [u8; 256]) {
    let words = bytes.as_chunks_mut::<8>().0;
    let mut slices = [[0; 4]; 8];
    for (n, word) in words.iter().enumerate() {
        for bit in 0..8 {
            slices[bit][n % 4] |= (u64::from_le_bytes(*word) >> bit & EACH_BYTE) << (n / 4);
        }
    }
    let (low, high) = (decode(&slices[..4]), decode(&slices[4..]));

    // Every union within each four low nibbles. Only the public `ROWS` index these.
    let mut unions = [[[0; 4]; 16]; 4];
    for quarter in 0..4 {
        for set in 1..16_usize {
            let (rest, first) = (unions[quarter][set & (set - 1)], set.trailing_zeros() as usize);
            unions[quarter][set] = from_fn(|w| rest[w] | low[4 * quarter + first][w]);
        }
    }
    for (slice, rows) in slices.iter_mut().zip(&ROWS) {
        *slice = [0; 4];
        for (row, high) in rows.iter().zip(&high) {
            let [a, b, c, d] =
                from_fn(|quarter| &unions[quarter][usize::from(row >> (4 * quarter) & 15)]);
            for w in 0..4 {
                slice[w] |= high[w] & (a[w] | b[w] | c[w] | d[w]);
            }
        }
    }

    for (n, word) in words.iter_mut().enumerate() {
        let bits = |bit: usize| (slices[bit][n % 4] >> (n / 4) & EACH_BYTE) << bit;
        *word = (0..8).fold(0, |word, bit| word | bits(bit)).to_le_bytes();
    }
}

/// For each value of a nibble, the bytes that have it.
fn decode(bits: &[Slice]) -> [Slice; 16] {
    let mut matches = [[u64::MAX; 4]; 16];
    for bit in 0..4 {
        for value in 0..1 << bit {
            let lower = matches[value];
            matches[value] = from_fn(|w| lower[w] & !bits[bit][w]);
            matches[value + (1 << bit)] = from_fn(|w| lower[w] & bits[bit][w]);
        }
    }
    matches
}
