//! BLAKE-256 and BLAKE-512 with no salt. They are the SHA-3 finalist, and not BLAKE2.

use aes_round::unroll;
use core::array::from_fn;
use core::ops::BitXor;

#[rustfmt::skip]
const IV: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];
/// The first digits of pi.
#[rustfmt::skip]
const C: [u64; 16] = [
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69,
];
/// Each permutation is a row of hex digits.
#[rustfmt::skip]
const SIGMA: [u64; 10] = [
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
];

/// What tells the two hashes apart.
trait Word: Copy + BitXor<Output = Self> {
    const ROUNDS: usize;
    const ROTATIONS: [u32; 4];
    /// The word `index` of a big-endian string of `constants`.
    fn of(constants: &[u64], index: usize) -> Self;
    fn read(bytes: &[u8]) -> Self;
    fn write(self, bytes: &mut [u8]);
    fn add(self, other: Self) -> Self;
    fn rotate(self, bits: u32) -> Self;
}

macro_rules! word {
    ($word:ty, $rounds:literal, $rotations:expr) => {
        impl Word for $word {
            const ROUNDS: usize = $rounds;
            const ROTATIONS: [u32; 4] = $rotations;

            fn of(constants: &[u64], index: usize) -> Self {
                let end = (index + 1) * Self::BITS as usize;
                (constants[(end - 1) / 64] >> (end.wrapping_neg() % 64)) as Self
            }

            fn read(bytes: &[u8]) -> Self {
                Self::from_be_bytes(*bytes.first_chunk().expect("there is a word"))
            }

            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_be_bytes());
            }

            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn rotate(self, bits: u32) -> Self {
                self.rotate_right(bits)
            }
        }
    };
}

word!(u32, 14, [16, 12, 8, 7]);
word!(u64, 16, [32, 25, 16, 11]);

pub(super) fn blake256(pieces: &[&[u8]]) -> [u8; 32] {
    hash::<u32, 32>(pieces)
}

pub(super) fn blake512(pieces: &[&[u8]]) -> [u8; 64] {
    hash::<u64, 64>(pieces)
}

/// The digest has `N` bytes, and a block twice that.
fn hash<W: Word, const N: usize>(pieces: &[&[u8]]) -> [u8; N] {
    let (mut h, mut block) = (from_fn(|i| W::of(&IV, i * 64 / N)), [[0; N]; 2]);
    let (block, mut filled, mut bits) = (block.as_flattened_mut(), 0, 0);
    for mut piece in pieces.iter().copied() {
        while !piece.is_empty() {
            let start;
            (start, piece) = piece.split_at(piece.len().min(2 * N - filled));
            block[filled..][..start.len()].copy_from_slice(start);
            (filled, bits) = ((filled + start.len()) % (2 * N), bits + 8 * start.len() as u128);
            if filled == 0 {
                compress(&mut h, block, bits);
            }
        }
    }
    // A block with no bit of the message has the counter 0.
    let (mut counter, length_at) = (if filled == 0 { 0 } else { bits }, 2 * N - N / 4);
    block[filled..].fill(0);
    block[filled] = 0x80;
    if filled >= length_at {
        compress(&mut h, block, core::mem::take(&mut counter));
        block.fill(0);
    }
    block[length_at - 1] |= 1;
    block[length_at..].copy_from_slice(&bits.to_be_bytes()[16 - N / 4..]);
    compress(&mut h, block, counter);
    let mut digest = [0; N];
    digest.chunks_mut(N / 8).zip(h).for_each(|(bytes, word)| word.write(bytes));
    digest
}

fn compress<W: Word>(h: &mut [W; 8], block: &[u8], counter: u128) {
    let size = size_of::<W>();
    let (m, c): ([W; 16], [W; 16]) =
        (from_fn(|i| W::read(&block[i * size..])), from_fn(|i| W::of(&C, i)));
    let t = [1, 2].map(|i| W::read(&counter.to_be_bytes()[16 - i * size..]));
    let mut v: [W; 16] = from_fn(|i| match i {
        ..8 => h[i],
        8..12 => c[i - 8],
        _ => c[i - 8] ^ t[(i - 12) / 2],
    });
    // Unrolling makes each index of the permutations a constant.
    unroll!(W::ROUNDS / 2, |pair| unroll!(2, |odd| {
        let r = 2 * pair + odd;
        // The first four calls of G take the columns, and the others the diagonals.
        unroll!(8, |g| {
            let [a, b, x, y] = from_fn(|row| 4 * row + (g + g / 4 * row) % 4);
            let [i, j] = [60, 56].map(|shift| (SIGMA[r % 10] >> (shift - 8 * g)) as usize % 16);
            for (half, input) in [m[i] ^ c[j], m[j] ^ c[i]].into_iter().enumerate() {
                v[a] = v[a].add(input).add(v[b]);
                v[y] = (v[y] ^ v[a]).rotate(W::ROTATIONS[2 * half]);
                v[x] = v[x].add(v[y]);
                v[b] = (v[b] ^ v[x]).rotate(W::ROTATIONS[2 * half + 1]);
            }
        });
    }));
    *h = from_fn(|k| h[k] ^ v[k] ^ v[k + 8]);
}
