//! SWIFFT and SWIFFTX, with every constant derived from the digits of pi and e.

use crate::digits::{E, PI};
use std::array::from_fn;
use std::sync::LazyLock;

/// One row for each word of the input.
pub type Key = [[u16; 64]; 32];

/// Digits three at a time, modulo `q`, skipping what would bias the result.
fn read(digits: &[u8], q: u16) -> impl Iterator<Item = u16> {
    let numbers =
        digits.chunks_exact(3).map(|d| d.iter().fold(0, |n, &digit| 10 * n + u16::from(digit)));
    numbers.filter(move |&n| n < 3 * q).map(move |n| n % q)
}

/// `A0`, `A1` and `A2`.
pub static A: LazyLock<[Key; 3]> = LazyLock::new(|| {
    let mut entries = read(PI, 257);
    from_fn(|_| from_fn(|_| from_fn(|_| entries.next().unwrap())))
});

/// The S-box.
pub static SBOX: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut sbox = Vec::new();
    for byte in read(&E[421..], 256) {
        if !sbox.contains(&(byte as u8)) {
            sbox.push(byte as u8);
        }
    }
    // The published table departs from its rule here.
    sbox.swap(254, 255);
    sbox
});

/// The salt when none is given.
pub fn default_salt() -> [u8; 8] {
    E[2..21].iter().fold(0, |n, &digit| 10 * n + u64::from(digit)).to_be_bytes()
}

fn bit(bytes: &[u8], b: usize) -> i32 {
    i32::from(bytes[b / 8] >> (b % 8) & 1)
}

/// SWIFFT of whole words. A set bit counts as -1 where `signs` has it too.
pub fn swifft_signed(x: &[u8], signs: &[u8], key: &Key) -> [u16; 64] {
    let powers: Vec<i32> =
        std::iter::successors(Some(1), |p| Some(p * 42 % 257)).take(128).collect();
    let rev6 = |b: usize| usize::from((b as u8).reverse_bits() >> 2);
    let coefficients: Vec<_> =
        (0..8 * x.len()).map(|b| bit(x, b) * (1 - 2 * bit(signs, b))).collect();
    from_fn(|i| {
        let weights: [i32; 64] = from_fn(|b| powers[(2 * i + 1) * rev6(b) % 128]);
        let y = |word: &[i32]| word.iter().zip(&weights).map(|(x, w)| x * w).sum::<i32>();
        let z: i32 =
            coefficients.chunks(64).zip(key).map(|(word, row)| i32::from(row[i]) * y(word)).sum();
        z.rem_euclid(257) as u16
    })
}

/// SWIFFT of whole words.
pub fn swifft(x: &[u8], key: &Key) -> [u16; 64] {
    swifft_signed(x, &[0; 256], key)
}

/// ConvertToBytes.
pub fn convert_to_bytes(z: &[u16; 64]) -> Vec<u8> {
    let v: Vec<_> =
        z.chunks(8).map(|group| group.iter().rfold(0, |v, &z| 257 * v + u128::from(z))).collect();
    let carries = v.iter().rfold(0, |byte, v| byte << 1 | (v >> 64) as u8);
    v.iter().flat_map(|&v| (v as u64).to_le_bytes()).chain([carries]).collect()
}

/// The compression function.
pub fn compress(x: &[u8]) -> Vec<u8> {
    let c = A.each_ref().map(|key| convert_to_bytes(&swifft(x, key)));
    let joined =
        [&c[0][..64], &c[1][..64], &c[2][..64], &[c[0][64], c[1][64], c[2][64]], &[0; 5]].concat();
    let middle: Vec<_> = joined.iter().map(|&byte| SBOX[usize::from(byte)]).collect();
    convert_to_bytes(&swifft(&middle, &A[0]))
}

/// FinalTransform.
pub fn final_transform(h: &[u8]) -> Vec<u8> {
    let term = |i: usize, b: usize| {
        let (row, s) = (&A[1][b / 64], b % 64);
        bit(h, b) * if i >= s { i32::from(row[i - s]) } else { -i32::from(row[64 + i - s]) }
    };
    (0..64).map(|i| (0..520).map(|b| term(i, b)).sum::<i32>() as u8).collect()
}

/// The chaining value of SWIFFTX-`n` after `blocks`, whose first `marked` bytes are not padding.
pub fn chain(n: u16, salt: &[u8], blocks: &[u8], marked: usize) -> Vec<u8> {
    let master: Vec<_> = read(&E[21..], 256).take(65).map(|byte| byte as u8).collect();
    let mut h = compress(&[&master[..], &n.to_be_bytes(), &[0; 189]].concat());
    for (t, chunk) in blocks.chunks(175).enumerate() {
        let counter = if 175 * t < marked { 1400 * t as u64 } else { 0 };
        h = compress(&[&h, chunk, &counter.to_be_bytes(), salt].concat());
    }
    h
}

/// SWIFFTX-`n` of the first `bits` bits of `message`, high bit first.
pub fn hash(n: u16, salt: &[u8], message: &[u8], bits: usize) -> Vec<u8> {
    let marked = bits / 8 + 1;
    let mut padded = vec![0; (marked + 11).next_multiple_of(175) - 10];
    for b in 0..bits {
        padded[b / 8] |= message[b / 8] & (0x80 >> (b % 8));
    }
    padded[bits / 8] |= 0x80 >> (bits % 8);
    padded.extend((8 * marked as u64).to_be_bytes());
    padded.extend(n.to_be_bytes());
    final_transform(&chain(n, salt, &padded, marked))[..usize::from(n / 8)].to_vec()
}
