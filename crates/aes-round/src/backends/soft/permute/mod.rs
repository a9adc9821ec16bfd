//! The AES round from byte shuffles: eleven nibble lookups in registers, and four byte permutations.
//!
//! [`field`] derives the tables and the formulas.

mod bytes;
mod field;

use crate::bytes::Bytes16;
use crate::lanes::{Lanes, OneLane, one_register};
use crate::tuning::Tuning;
use crate::word::Word;
use bytes::Bytes;
use field::{RECIPROCALS, RECIPROCALS_OF_Z_TIMES, SBOX_CONSTANT, input_tables, output_tables};

#[derive(Clone, Copy)]
pub(super) struct Soft;

impl Lanes for Soft {
    type Word = Bytes;
    type Half = Self;
    type One = Self;

    const TUNING: Tuning = Tuning::VECTOR_PERMUTE;

    one_register!();

    #[inline(always)]
    fn half(self) -> Self {
        self
    }

    #[inline(always)]
    fn one(self) -> Self {
        self
    }

    #[inline(always)]
    fn splat(self, block: &Bytes16) -> Bytes {
        Bytes::new(block)
    }
}

impl OneLane for Soft {
    #[inline(always)]
    fn store(self, word: Bytes) -> Bytes16 {
        word.to_block()
    }
}

/// The indices that move row `r` left by `r * columns` columns, and up by `rows`.
const fn moves(columns: usize, rows: usize) -> Bytes16 {
    let (mut indices, mut i) = ([0; 16], 0);
    while i < 16 {
        indices[i] = (4 * ((i / 4 + i % 4 * columns) % 4) + (i + rows) % 4) as u8;
        i += 1;
    }
    indices
}

const NEXT_ROW: &Bytes16 = &moves(0, 1);
const PREVIOUS_ROW: &Bytes16 = &moves(0, 3);

/// Looks up each of two vectors of nibbles in its table, and XORs the results.
#[inline(always)]
fn look_up_both([a, b]: [Bytes; 2], [for_a, for_b]: &[Bytes16; 2]) -> Bytes {
    a.look_up(Bytes::new(for_a)) ^ b.look_up(Bytes::new(for_b))
}

/// ShiftRows and the S-box, or their inverses, up to the intermediate values `io` and `jo`. If a kernel
/// completes a round on one word in two ways, the compiler computes this part once.
#[inline(always)]
fn invert<const INVERSE: bool>(x: Bytes) -> [Bytes; 2] {
    let x = x.shuffle(&const { moves(if INVERSE { 3 } else { 1 }, 0) });
    let [k, i] = look_up_both(x.nibbles(), &const { input_tables(INVERSE) }).nibbles();
    let (j, reciprocals) = (i ^ k, Bytes::new(&RECIPROCALS));
    let over_zk = k.look_up(Bytes::new(&RECIPROCALS_OF_Z_TIMES));
    [
        (i.look_up(reciprocals) ^ over_zk).look_up(reciprocals) ^ j,
        (j.look_up(reciprocals) ^ over_zk).look_up(reciprocals) ^ i,
    ]
}

/// `FACTOR` times the output of the S-box without its constant, or of the inverse S-box.
#[inline(always)]
fn times<const INVERSE: bool, const FACTOR: u8>(inverted: [Bytes; 2]) -> Bytes {
    look_up_both(inverted, &const { output_tables(INVERSE, FACTOR) })
}

impl Word for Bytes {
    const LANES: usize = 1;

    #[inline(always)]
    fn complete(self, key: Self) -> Self {
        let inverted = invert::<false>(self);
        let s = times::<false, 1>(inverted);
        let pairs = times::<false, 2>(inverted) ^ s.shuffle(NEXT_ROW);
        let rest = s.shuffle(PREVIOUS_ROW) ^ (key ^ Self::new(&[SBOX_CONSTANT; 16]));
        pairs ^ rest ^ pairs.shuffle(NEXT_ROW)
    }

    #[inline(always)]
    fn complete_last(self, key: Self) -> Self {
        times::<false, 1>(invert::<false>(self)) ^ (key ^ Self::new(&[SBOX_CONSTANT; 16]))
    }

    #[inline(always)]
    fn complete_inv(self, key: Self) -> Self {
        let inverted = invert::<true>(self);
        let sum = times::<true, 9>(inverted).shuffle(NEXT_ROW) ^ times::<true, 13>(inverted);
        let sum = sum.shuffle(NEXT_ROW) ^ times::<true, 11>(inverted);
        sum.shuffle(NEXT_ROW) ^ times::<true, 14>(inverted) ^ key
    }

    #[inline(always)]
    fn complete_inv_last(self, key: Self) -> Self {
        times::<true, 1>(invert::<true>(self)) ^ key
    }

    #[inline(always)]
    fn shuffle(self, indices: &Bytes16) -> Self {
        Self::new(indices).look_up(self)
    }

    #[inline(always)]
    fn blend(self, other: Self, mask: &Bytes16) -> Self {
        self.select(other, Self::new(mask))
    }

    #[inline(always)]
    fn scatter(self, mut sink: impl FnMut(usize, Bytes16)) {
        sink(0, self.to_block());
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [Bytes16; 4]) {
        sums[0] = (self ^ Self::new(&sums[0])).to_block();
    }
}
