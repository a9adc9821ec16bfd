//! SWIFFT with one word of the input in each 16-bit lane: the scheme of AVX2, NEON and portable code.
//!
//! Plane `p` holds byte `p` of every word. For each `c`, the eight weighted planes go through an
//! 8-point transform whose factors are powers of two, and come out as outputs `c + 8d`.
//!
//! The repository's `docs/swifftx.md` derives this and the bounds.

use crate::elements::{convert_to_bytes, residue};
use crate::engine::Engine;
use crate::tables::{KeyTables, destination, negated, weight};

/// Vectors of [`WORDS`](Self::WORDS) signed 16-bit lanes.
pub(crate) trait Planes: Copy {
    const WORDS: usize;
    type Vector: Copy;
    /// A plane, ready for [`weigh`](Self::weigh).
    type Plane: Copy;
    /// 32-bit partial sums.
    type Sums: Copy;

    /// The eight planes of `WORDS` words.
    fn planes(self, words: &[[u8; 8]]) -> [Self::Plane; 8];
    /// `weight(c, p) * T_c(B)` modulo 257. It lies in 0..=510 for every `p`, or else in -124..=379
    /// for every `p`.
    fn weigh(self, plane: &Self::Plane, c: usize, p: usize) -> Self::Vector;

    /// `[a + b, a - b]`.
    fn butterfly(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// `a * 2^BITS`.
    fn shift<const BITS: i32>(self, a: Self::Vector) -> Self::Vector;
    /// `(a & 255) - (a >> 8)`, which keeps the residue.
    fn fold(self, a: Self::Vector) -> Self::Vector;

    fn zero_sums(self) -> Self::Sums;
    /// Adds the products of the lanes with the first `WORDS` of `key`.
    fn multiply_add(self, sums: Self::Sums, y: Self::Vector, key: &[i16]) -> Self::Sums;
    /// The total of each.
    fn totals(self, sums: [Self::Sums; 8]) -> [i32; 8];

    /// As [`Engine::substitute`].
    fn sbox(self, bytes: &mut [u8; 256]);
}

impl<P: Planes> Engine for P {
    /// Indexed by `c`, then `d`: the lanes are the groups of ConvertToBytes.
    type Elements = [[u32; 8]; 8];

    #[inline(always)]
    fn swifft<const K: usize>(
        self,
        input: &[u8; 256],
        _: usize,
        keys: [&KeyTables; K],
    ) -> [Self::Elements; K] {
        // No backend has fewer than 8 lanes, and 25 words take as many vectors as 32.
        match const { 32 / P::WORDS } {
            1 => swifft_out_of_line(self, input, keys),
            2 => swifft::<P, 2, K>(self, input, keys),
            _ => swifft::<P, 4, K>(self, input, keys),
        }
    }

    #[inline(always)]
    fn to_values(self, z: Self::Elements) -> [u16; 64] {
        core::array::from_fn(|i| z[i % 8][i / 8] as u16)
    }

    #[inline(always)]
    fn convert_to_bytes(self, z: Self::Elements) -> ([u8; 64], u8) {
        convert_to_bytes(&z)
    }

    #[inline(always)]
    fn substitute(self, bytes: &mut [u8; 256]) {
        self.sbox(bytes);
    }
}

// Only the portable code takes 32 words at a time. Its large arrays then leave the stack before
// the S-box needs it.
#[inline(never)]
fn swifft_out_of_line<P: Planes, const K: usize>(
    e: P,
    input: &[u8; 256],
    keys: [&KeyTables; K],
) -> [[[u32; 8]; 8]; K] {
    swifft::<P, 1, K>(e, input, keys)
}

/// [`Engine::swifft`], where the 32 words fill so many vectors.
#[inline(always)]
fn swifft<P: Planes, const VECTORS: usize, const K: usize>(
    e: P,
    input: &[u8; 256],
    keys: [&KeyTables; K],
) -> [[[u32; 8]; 8]; K] {
    let words = input.as_chunks().0;
    let mut planes = [e.planes(words); VECTORS];
    for v in 1..VECTORS {
        planes[v] = e.planes(&words[v * P::WORDS..]);
    }
    let mut z = [[[0; 8]; 8]; K];
    for c in 0..8 {
        let mut y = [transform(e, &planes[0], c); VECTORS];
        for v in 1..VECTORS {
            y[v] = transform(e, &planes[v], c);
        }
        for k in 0..K {
            let mut sums = [e.zero_sums(); 8];
            for v in 0..VECTORS {
                for d in 0..8 {
                    sums[d] =
                        e.multiply_add(sums[d], y[v][d], &keys[k].planes[c][d][v * P::WORDS..]);
                }
            }
            // 32 products of at most 28000 * 128 stay below 2^27.
            z[k][c] = e.totals(sums).map(i32::cast_unsigned);
        }
    }
    for total in z.as_flattened_mut().as_flattened_mut() {
        *total = residue(total.cast_signed());
    }
    z
}

/// `y[c + 8d]` for each `d`, unreduced. The comments bound the magnitudes.
#[inline(always)]
fn transform<P: Planes>(e: P, planes: &[P::Plane; 8], c: usize) -> [P::Vector; 8] {
    // Sums up to 1020, differences up to 510.
    let [v0, v1] = e.butterfly(e.weigh(&planes[0], c, 0), e.weigh(&planes[1], c, 1));
    let [v2, v3] = e.butterfly(e.weigh(&planes[2], c, 2), e.weigh(&planes[3], c, 3));
    let [v4, v5] = e.butterfly(e.weigh(&planes[4], c, 4), e.weigh(&planes[5], c, 5));
    let [v6, v7] = e.butterfly(e.weigh(&planes[6], c, 6), e.weigh(&planes[7], c, 7));
    // Then v0 and v4 reach 2040, v2 and v6 1020, and the odd ones 8670.
    let [v0, v2] = e.butterfly(v0, v2);
    let [v1, v3] = e.butterfly(v1, e.shift::<4>(v3));
    let [v4, v6] = e.butterfly(v4, v6);
    let [v5, v7] = e.butterfly(v5, e.shift::<4>(v7));
    // A fold gives at most 290, so the largest result is 8670 + 290 * 64, below 28000.
    let [v0, v4] = e.butterfly(v0, v4);
    let [v1, v5] = e.butterfly(v1, e.shift::<2>(e.fold(v5)));
    let [v2, v6] = e.butterfly(v2, e.shift::<4>(v6));
    let [v3, v7] = e.butterfly(v3, e.shift::<6>(e.fold(v7)));
    [v0, v1, v2, v3, v4, v5, v6, v7]
}

/// For each `c` and `p`, a shuffle table for the low and the high nibble of a byte. Their entries
/// add up to `weight(c, p) * T_c(B)` modulo 257.
#[allow(dead_code, reason = "some targets have no byte shuffle")]
pub(crate) static NIBBLE_TABLES: [[[[u8; 16]; 2]; 8]; 8] = {
    let mut tables = [[[[0; 16]; 2]; 8]; 8];
    let mut n = 0;
    while n < 64 {
        tables[n / 8][n % 8] = nibble_tables(n / 8, n % 8);
        n += 1;
    }
    tables
};

const fn nibble_tables(c: usize, p: usize) -> [[u8; 16]; 2] {
    let (weight, mask) = (weight(c, p) as i32, negated(c) as i32);
    // The residue 256 fits no byte, so move an offset between the tables until neither has it.
    let (mut tables, mut offset, mut n) = ([[0; 16]; 2], 0, 0);
    while n < 32 {
        let (half, nibble) = (n / 16, n % 16);
        let (mut moved, mut bit) = (0, 0);
        while bit < 4 {
            moved |= (nibble as i32 >> bit & 1) << destination(c, 4 * half + bit);
            bit += 1;
        }
        let entry = (weight * ((moved ^ mask) - mask) + [offset, -offset][half]).rem_euclid(257);
        tables[half][nibble] = entry as u8;
        (offset, n) = if entry == 256 { (offset + 1, 0) } else { (offset, n + 1) };
    }
    tables
}
