//! The constants of the profile, and the fixed keys, expanded at compile time.

use aes_round::__internal::{Bytes16, RCON};
use hex_literal::hex;
use rijndael256::__internal::split_bytes;

/// `K_i` is SHA-256 of the digit `i` in ASCII. There is no `K_0`.
const K: [[u8; 32]; 8] = [
    hex!("6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"),
    hex!("d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35"),
    hex!("4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce"),
    hex!("4b227777d4dd1fc61c6f884f48641d02b4d121d3fd328cb08b5531fcacdabf8a"),
    hex!("ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d"),
    hex!("e7f6c011776e8db7cd330b54174fd76f7d0216b612387a5ffcfb81e6f0919683"),
    hex!("7902699be42c8a8e46fbbb4501726517e86b22c56a189f7625a6da49081b2451"),
    hex!("2c624232cdd221771294dfbb310aca000a0df6ac8b66b696d90ef06fdefb64a3"),
];

/// `c_i`, the first half of `K_i`.
#[inline(always)]
pub(crate) fn c(i: usize) -> &'static Bytes16 {
    &AES_128_KEYS[i - 1][0]
}

/// The round keys of `P_i`, Rijndael-256 under `K_i`, at index `i - 1` and in the split layout.
pub(crate) const RIJNDAEL_KEYS: &[[Bytes16; 30]; 8] = &{
    let (mut keys, mut n) = (expand_each(32), 0);
    let round_keys = keys.as_flattened_mut().as_chunks_mut().0;
    while n < round_keys.len() {
        (round_keys[n], n) = (split_bytes(round_keys[n]), n + 1);
    }
    keys
};

/// The round keys of `p_i`, AES-128 under `c_i`, at index `i - 1`.
pub(crate) const AES_128_KEYS: &[[Bytes16; 11]; 6] = &expand_each(16);

const fn expand_each<const BLOCKS: usize, const KEYS: usize>(
    key_len: usize,
) -> [[Bytes16; BLOCKS]; KEYS] {
    let mut keys = [[[0; 16]; BLOCKS]; KEYS];
    let mut n = 0;
    while n < KEYS * BLOCKS * 16 {
        let (key, i) = (n / (BLOCKS * 16), n % (BLOCKS * 16));
        let w = keys[key].as_flattened_mut();
        w[i] = if i < key_len {
            K[key][i]
        } else if i % key_len < 4 {
            let rcon = if i.is_multiple_of(4) { RCON[i / key_len - 1] } else { 0 };
            w[i - key_len] ^ sub_byte(w[i / 4 * 4 - 4 + (i + 1) % 4]) ^ rcon
        } else if i % 16 < 4 {
            w[i - key_len] ^ sub_byte(w[i - 4])
        } else {
            w[i - key_len] ^ w[i - 4]
        };
        n += 1;
    }
    keys
}

/// The S-box, for compile time only: it branches on its input.
const fn sub_byte(x: u8) -> u8 {
    // x^254 is the inverse.
    let (mut inverse, mut square, mut i) = (1, x, 0);
    while i < 7 {
        square = multiply(square, square);
        (inverse, i) = (multiply(inverse, square), i + 1);
    }
    inverse
        ^ inverse.rotate_left(1)
        ^ inverse.rotate_left(2)
        ^ inverse.rotate_left(3)
        ^ inverse.rotate_left(4)
        ^ 0x63
}

const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = ((a << 1) ^ ((a >> 7) * 0x1b), b >> 1);
    }
    product
}
