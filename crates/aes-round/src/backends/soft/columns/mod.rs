//! Words as four 32-bit columns, with only SubBytes bitsliced.
//!
//! With vectors, eight words share the conversion for that step, and plain columns need none to
//! shuffle, load or store.

#[path = "../circuit.rs"]
mod circuit;
mod linear;
mod sbox;

use crate::bytes::Block;
use crate::lanes::{Lanes, OneLane};
use crate::tuning::Tuning;
use crate::word::Word;
use core::array::from_fn;
use core::ops::{BitAnd, BitXor};

#[derive(Clone, Copy)]
pub(super) struct Soft;

/// Row `r` of a column is bits `8r..8r + 8`.
#[derive(Clone, Copy)]
pub(super) struct Columns([u32; 4]);

impl Columns {
    #[inline]
    fn from_block(block: &Block) -> Self {
        let columns = block.as_chunks().0;
        Self(from_fn(|c| u32::from_le_bytes(columns[c])))
    }

    #[inline]
    fn to_block(self) -> Block {
        let mut block = [0; 16];
        block.copy_from_slice(self.0.map(u32::to_le_bytes).as_flattened());
        block
    }
}

impl Lanes for Soft {
    type Word = Columns;
    type Half = Self;
    type One = Self;

    const TUNING: Tuning = Tuning::COLUMNS;

    #[inline]
    fn half(self) -> Self {
        self
    }

    #[inline]
    fn one(self) -> Self {
        self
    }

    #[inline]
    fn splat(self, block: &Block) -> Columns {
        Columns::from_block(block)
    }
}

impl OneLane for Soft {
    #[inline]
    fn store(self, word: Columns) -> Block {
        word.to_block()
    }
}

impl BitXor for Columns {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a ^ e, b ^ f, c ^ g, d ^ h])
    }
}

impl BitAnd for Columns {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([a & e, b & f, c & g, d & h])
    }
}

impl Word for Columns {
    const LANES: usize = 1;

    #[inline(never)]
    fn begin(words: &mut [Self]) {
        for word in &mut *words {
            word.0 = linear::shift_rows(word.0);
        }
        sbox::sub_bytes(words);
    }

    #[inline]
    fn finish(self, key: Self) -> Self {
        Self(linear::mix_columns(self.0)) ^ key
    }

    #[inline]
    fn finish_last(self, key: Self) -> Self {
        self ^ key
    }

    #[inline(never)]
    fn begin_inv(words: &mut [Self]) {
        // SubBytes is an inversion and then an affine map, so undoing that map on both sides of it
        // gives InvSubBytes without a second circuit.
        for word in &mut *words {
            word.0 = linear::inv_shift_rows(word.0).map(linear::inv_affine);
        }
        sbox::sub_bytes(words);
        for word in words {
            word.0 = word.0.map(linear::inv_affine);
        }
    }

    #[inline]
    fn finish_inv(self, key: Self) -> Self {
        self.inv_mix() ^ key
    }

    #[inline]
    fn finish_inv_last(self, key: Self) -> Self {
        self ^ key
    }

    #[inline]
    fn inv_mix(self) -> Self {
        Self(linear::inv_mix_columns(self.0))
    }

    #[inline]
    fn zip_low32(self, other: Self) -> Self {
        Self([self.0[0], other.0[0], self.0[1], other.0[1]])
    }

    #[inline]
    fn zip_high32(self, other: Self) -> Self {
        Self([self.0[2], other.0[2], self.0[3], other.0[3]])
    }

    #[inline]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        let at = |i: u32| (COLUMNS >> (2 * i) & 3) as usize;
        Self([self.0[at(0)], self.0[at(1)], other.0[at(2)], other.0[at(3)]])
    }

    #[inline]
    fn shuffle(self, indices: &Block) -> Self {
        let bytes = self.to_block();
        Self::from_block(&indices.map(|i| *bytes.get(usize::from(i)).unwrap_or(&0)))
    }

    #[inline]
    fn blend(self, other: Self, mask: &Block) -> Self {
        self.select(other, Self::from_block(mask))
    }

    #[inline]
    fn scatter(self, mut sink: impl FnMut(usize, Block)) {
        sink(0, self.to_block());
    }
}
