//! Words that stay bitsliced in 32-bit integers, from the load to the store.
//!
//! *Plane* `p` is bit `p` of all 16 bytes. Integer `i` of a word holds plane `i` in its low nibbles
//! and plane `i + 4` in its high ones. Each byte is a row, and each bit of a nibble a column. So
//! MixColumns rotates whole integers, which Arm does for free, and two words fill an S-box pass.
//!
//! This file has no loops, since opt-level `s` would not unroll them.

#[path = "circuit.rs"]
mod circuit;

use crate::bytes::Bytes16;
use crate::lanes::{Lanes, OneLane, one_register};
use crate::tuning::Tuning;
use crate::word::Word;
use crate::{array, unroll};
use circuit::{circuit, exchange};
use core::ops::{BitAnd, BitXor};

const LOW_NIBBLES: u32 = 0x0f0f_0f0f;

#[derive(Clone, Copy)]
pub(super) struct Soft;

#[derive(Clone, Copy)]
pub(super) struct Planes([u32; 4]);

/// Swaps each integer's index with the two low bits of the bit index within a byte. This transposition turns
/// columns into planes, and planes into columns.
#[inline(always)]
fn transpose([a, b, c, d]: [u32; 4]) -> [u32; 4] {
    let ([a, b], [c, d]) = (exchange(a, b, 1, 0x5555_5555), exchange(c, d, 1, 0x5555_5555));
    let ([a, c], [b, d]) = (exchange(a, c, 2, 0x3333_3333), exchange(b, d, 2, 0x3333_3333));
    [a, b, c, d]
}

impl Lanes for Soft {
    type Word = Planes;
    type Half = Self;
    type One = Self;

    const TUNING: Tuning = Tuning::BITSLICED;

    one_register!();

    #[inline(always)]
    fn half(self) -> Self {
        self
    }

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(never)]
    fn splat(self, block: &Bytes16) -> Planes {
        Planes(transpose(array!(|c| u32::from_le_bytes(block.as_chunks().0[c]))))
    }

    #[inline(always)]
    fn zero(self) -> Planes {
        Planes([0; 4])
    }
}

impl OneLane for Soft {
    #[inline(never)]
    fn store(self, word: Planes) -> Bytes16 {
        let (columns, mut block) = (transpose(word.0), [0; 16]);
        unroll!(4, |c| block.as_chunks_mut().0[c] = columns[c].to_le_bytes());
        block
    }
}

impl BitXor for Planes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(array!(|i| self.0[i] ^ other.0[i]))
    }
}

impl BitAnd for Planes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array!(|i| self.0[i] & other.0[i]))
    }
}

impl Word for Planes {
    const LANES: usize = 1;

    #[inline]
    fn begin(mut words: &mut [Self]) {
        while words.len() > 2 {
            sub_shift_pair(words);
            words = &mut words[2..];
        }
        sub_shift_pair(words);
    }

    #[inline(always)]
    fn complete(self, key: Self) -> Self {
        self.mix_columns() ^ key
    }

    #[inline(always)]
    fn complete_last(self, key: Self) -> Self {
        self ^ key
    }

    /// SubBytes is an inversion followed by an affine map, so undoing that map before and after SubBytes gives
    /// InvSubBytes without a second circuit. ShiftRows is applied twice more, since three applications are its
    /// inverse.
    #[inline(never)]
    fn begin_inv(words: &mut [Self]) {
        for word in &mut *words {
            *word = Self(array!(|i| swap_bits(word.0[i], 2, 0x3300_3300))).inv_affine();
        }
        Self::begin(words);
        for word in words {
            *word = word.inv_affine();
        }
    }

    #[inline(always)]
    fn complete_inv(self, key: Self) -> Self {
        self.inv_mix() ^ key
    }

    #[inline(always)]
    fn complete_inv_last(self, key: Self) -> Self {
        self ^ key
    }

    /// The inverse matrix is the forward one times the circulant (5, 0, 4, 0).
    #[inline(never)]
    fn inv_mix(self) -> Self {
        (self ^ (self ^ self.rows_up(2)).double().double()).mix_columns()
    }

    #[inline(never)]
    fn shuffle(self, indices: &Bytes16) -> Self {
        let bytes = Soft.store(self);
        Soft.splat(&indices.map(|i| *bytes.get(usize::from(i)).unwrap_or(&0)))
    }

    #[inline]
    fn blend(self, other: Self, mask: &Bytes16) -> Self {
        self.select(other, Soft.splat(mask))
    }

    #[inline(never)]
    fn zip_low32(self, other: Self) -> Self {
        let halves = self.pick_halves(0, other);
        Self(array!(|i| swap_bits(halves.0[i], 1, 0x2222_2222)))
    }

    #[inline(never)]
    fn zip_high32(self, other: Self) -> Self {
        let halves = self.pick_halves(2, other);
        Self(array!(|i| swap_bits(halves.0[i], 1, 0x2222_2222)))
    }

    #[inline]
    fn zip_low64(self, other: Self) -> Self {
        self.pick_halves(0, other)
    }

    #[inline]
    fn zip_high64(self, other: Self) -> Self {
        self.pick_halves(2, other)
    }

    #[inline(always)]
    fn scatter(self, mut sink: impl FnMut(usize, Bytes16)) {
        sink(0, Soft.store(self));
    }
}

/// SubBytes and ShiftRows on the first two words, or on the only one.
#[inline(never)]
fn sub_shift_pair(words: &mut [Planes]) {
    let [a, rest @ ..] = words else { return };
    let (b, mut planes) = (*rest.first().unwrap_or(a), array!(|_| 0));
    unroll!(4, |i| [planes[i], planes[i + 4]] = exchange(a.0[i], b.0[i], 4, LOW_NIBBLES));
    let planes = circuit(planes);
    let pair: [_; 4] = array!(|i| exchange(planes[i], planes[i + 4], 4, LOW_NIBBLES));
    *a = Planes(array!(|i| pair[i][0])).shift_rows();
    if let [b, ..] = rest {
        *b = Planes(array!(|i| pair[i][1])).shift_rows();
    }
}

/// Swaps each bit in `mask` with the one `distance` places above it.
#[inline(always)]
fn swap_bits(x: u32, distance: u32, mask: u32) -> u32 {
    let moved = (x >> distance ^ x) & mask;
    x ^ moved ^ moved << distance
}

impl Planes {
    #[inline(always)]
    fn shift_rows(self) -> Self {
        Self(array!(|i| swap_bits(swap_bits(self.0[i], 2, 0x2233_1100), 1, 0x5500_5500)))
    }

    #[inline(always)]
    fn mix_columns(self) -> Self {
        let pairs = self ^ self.rows_up(1);
        pairs.double() ^ self.rows_up(1) ^ pairs.rows_up(2)
    }

    /// Row `r` becomes row `r + count`.
    #[inline(always)]
    fn rows_up(self, count: u32) -> Self {
        Self(array!(|i| self.0[i].rotate_right(8 * count)))
    }

    /// Rotates each byte left by one bit.
    #[inline(always)]
    fn rotate_bytes(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([d >> 4 & LOW_NIBBLES | (d & LOW_NIBBLES) << 4, a, b, c])
    }

    /// Multiplies each byte by x in GF(2^8): the top bit comes back as 0x1b.
    #[inline(always)]
    fn double(self) -> Self {
        let top = self.0[3] >> 4 & LOW_NIBBLES;
        self.rotate_bytes() ^ Self([top << 4, top, 0, top])
    }

    /// Undoes the S-box's affine map: rotations by 1, 3 and 6 bits, and the constant 5.
    #[inline(never)]
    fn inv_affine(self) -> Self {
        let by_1 = self.rotate_bytes();
        let by_3 = by_1.rotate_bytes().rotate_bytes();
        let by_6 = by_3.rotate_bytes().rotate_bytes().rotate_bytes();
        by_1 ^ by_3 ^ by_6 ^ Self([LOW_NIBBLES, 0, LOW_NIBBLES, 0])
    }

    /// Columns `first` and `first + 1` of this word, and then of `other`.
    #[inline(always)]
    fn pick_halves(self, first: u32, other: Self) -> Self {
        Self(
            array!(|i| self.0[i] >> first & 0x3333_3333 | (other.0[i] >> first & 0x3333_3333) << 2),
        )
    }
}
