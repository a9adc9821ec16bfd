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

/// Rijndael with a key of 16, 24 or 32 bytes, and a block of 16, as in AES, or 32.
pub fn encrypt(key: &[u8], block: &[u8]) -> Vec<u8> {
    let (nk, len) = (key.len() / 4, block.len());
    let rounds = 6 + nk.max(len / 4);
    let sub = |byte: u8| SBOX[usize::from(byte)];

    let (mut w, mut rcon) = (key.as_chunks::<4>().0.to_vec(), 1);
    for i in nk..(rounds + 1) * len / 4 {
        let mut temp = w[i - 1];
        if i % nk == 0 {
            temp = [sub(temp[1]) ^ rcon, sub(temp[2]), sub(temp[3]), sub(temp[0])];
            rcon = double(rcon);
        } else if nk > 6 && i % nk == 4 {
            temp = temp.map(sub);
        }
        w.push(from_fn(|j| w[i - nk][j] ^ temp[j]));
    }

    let (keys, shifts) = (w.as_flattened(), if len == 16 { [0, 1, 2, 3] } else { [0, 1, 3, 4] });
    let mut state = crate::xor(block, keys);
    for r in 1..=rounds {
        state = (0..len).map(|i| sub(state[(i + 4 * shifts[i % 4]) % len])).collect();
        if r < rounds {
            state.as_chunks_mut().0.iter_mut().for_each(|half| *half = m(Word(*half)).0);
        }
        state = crate::xor(&state, &keys[r * len..]);
    }
    state
}
