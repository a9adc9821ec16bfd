//! The portable backend. Its plain operators let overflow checks test the lazy reductions.

mod sbox;

use crate::engine::Kernel;
use crate::planes::Planes;
use crate::tables::{destination, negated, weight};

// Out of line, so that its stack frame is no cost to the vector paths.
#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Soft)
}

#[derive(Clone, Copy)]
struct Soft;

/// `M_c` and `weight(c, p)`.
static FACTORS: [(i16, [i16; 8]); 8] = {
    let mut factors = [(0, [0; 8]); 8];
    let mut n = 0;
    while n < 64 {
        factors[n / 8].0 = negated(n / 8) as i16;
        factors[n / 8].1[n % 8] = weight(n / 8, n % 8);
        n += 1;
    }
    factors
};

// Out of line, each short loop becomes vector code where there is any. Inlined, they stay scalar.
impl Planes for Soft {
    const WORDS: usize = 32;
    type Vector = [i16; 32];
    /// The plane under each of the four bit permutations.
    type Plane = [[u8; 32]; 4];
    type Sums = i32;

    fn planes(self, words: &[[u8; 8]]) -> [Self::Plane; 8] {
        let mut planes = [[[0; 32]; 4]; 8];
        for (j, word) in words[..32].iter().enumerate() {
            let word = u64::from_le_bytes(*word);
            for c in 0..4 {
                let moved = |bit| (word >> bit & 0x0101_0101_0101_0101) << destination(c, bit);
                let bytes = (0..8).fold(0, |sum, bit| sum | moved(bit)).to_le_bytes();
                for p in 0..8 {
                    planes[p][c][j] = bytes[p];
                }
            }
        }
        planes
    }

    #[inline(never)]
    fn weigh(self, plane: &Self::Plane, c: usize, p: usize) -> [i16; 32] {
        let (mask, weight) = (FACTORS[c].0, FACTORS[c].1[p]);
        let mut v = [0; 32];
        for j in 0..32 {
            v[j] = ((i16::from(plane[c % 4][j]) ^ mask) - mask) * weight;
        }
        self.fold(v)
    }

    #[inline(never)]
    fn butterfly(self, mut a: [i16; 32], mut b: [i16; 32]) -> [[i16; 32]; 2] {
        for j in 0..32 {
            (a[j], b[j]) = (a[j] + b[j], a[j] - b[j]);
        }
        [a, b]
    }

    #[inline(never)]
    fn shift<const BITS: i32>(self, mut a: [i16; 32]) -> [i16; 32] {
        for a in &mut a {
            *a *= 1 << BITS;
        }
        a
    }

    #[inline(always)]
    fn fold(self, mut a: [i16; 32]) -> [i16; 32] {
        for a in &mut a {
            *a = (*a & 255) - (*a >> 8);
        }
        a
    }

    #[inline]
    fn zero_sums(self) -> i32 {
        0
    }

    #[inline(never)]
    fn multiply_add(self, sum: i32, y: [i16; 32], key: &[i16]) -> i32 {
        y.iter().zip(&key[..32]).fold(sum, |sum, (&y, &a)| sum + i32::from(y) * i32::from(a))
    }

    #[inline]
    fn totals(self, sums: [i32; 8]) -> [i32; 8] {
        sums
    }

    fn sbox(self, bytes: &mut [u8; 256]) {
        sbox::substitute(bytes);
    }
}
