//! A vector of blocks, and the operations on it.

use crate::bytes::{Bytes16, Bytes32, Order, join};
use crate::{inline, unroll};
use core::ops::{BitAnd, BitXor};

/// The index for which [`Word::shuffle`] gives a zero byte.
pub const ZERO_BYTE: u8 = 0x80;

/// A vector of blocks. Every operation takes constant time, and only `permute` moves data across lanes.
///
/// A backend must supply the rounds, [`shuffle`](Self::shuffle) and [`scatter`](Self::scatter). It
/// overrides the other methods where it has a better instruction.
///
/// A round has two steps because instruction sets split it at different points. Call them through
/// [`sub_shift`](crate::round::sub_shift) and [`inv_sub_shift`](crate::round::inv_sub_shift), which keep the
/// steps in order.
pub trait Word: Copy + BitXor<Output = Self> + BitAnd<Output = Self> {
    /// Blocks in the word.
    const LANES: usize;

    /// Starts a round on each word. The `complete` methods do the rest of the round.
    #[inline(always)]
    fn begin(_words: &mut [Self]) {}
    /// `MixColumns(ShiftRows(SubBytes(x))) ^ key`, for a begun `x`.
    fn complete(self, key: Self) -> Self;
    /// `ShiftRows(SubBytes(x)) ^ key`, for a begun `x`.
    fn complete_last(self, key: Self) -> Self;

    /// [`complete`](Self::complete), for a value that is live at a control-flow join.
    #[inline(always)]
    fn complete_carried(self, key: Self) -> Self {
        self.complete(key)
    }

    /// [`complete`](Self::complete), for a word that goes to [`complete_last`](Self::complete_last) too.
    ///
    /// It minimizes latency, or the number of instructions if other words are `INTERLEAVED`.
    #[inline(always)]
    fn complete_shared<const INTERLEAVED: bool>(self, key: Self) -> Self {
        self.complete(key)
    }

    /// Starts an inverse round on each word.
    #[inline(always)]
    fn begin_inv(_words: &mut [Self]) {}
    /// `InvMixColumns(InvSubBytes(InvShiftRows(x))) ^ key`, for a begun `x`.
    fn complete_inv(self, key: Self) -> Self;
    /// `InvSubBytes(InvShiftRows(x)) ^ key`, for a begun `x`.
    fn complete_inv_last(self, key: Self) -> Self;

    /// Byte `i` becomes byte `indices[i]`: below 16, or [`ZERO_BYTE`]. The indices must be public.
    fn shuffle(self, indices: &Bytes16) -> Self;

    /// Calls `sink(i, block)` for each lane `i`, in order.
    fn scatter(self, sink: impl FnMut(usize, Bytes16));

    /// [`shuffle`](Self::shuffle), with different indices in each lane.
    #[inline(always)]
    fn shuffle_by(self, indices: Self) -> Self {
        self.shuffle(&only_block(indices))
    }

    /// Moves bytes within each register, across its lanes. Only a backend with
    /// [`cheap_permutes`](crate::tuning::Tuning::cheap_permutes) has it.
    #[inline(always)]
    fn permute(self, _order: &Order) -> Self {
        unreachable!("this backend does not permute")
    }

    /// `InvMixColumns`.
    #[inline(always)]
    fn inv_mix(self) -> Self {
        let (mut x, zero) = ([self], self.shuffle(&[ZERO_BYTE; 16]));
        Self::begin(&mut x);
        x = [x[0].complete_last(zero)];
        Self::begin_inv(&mut x);
        x[0].complete_inv(zero)
    }

    /// The XOR of three words. The compiler can reassociate two `^` operations, but not this single instruction.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self ^ b ^ c
    }

    /// Takes the bytes of `other` where `mask` has 0xff, and keeps its own where it has 0.
    #[inline(always)]
    fn select(self, other: Self, mask: Self) -> Self {
        self ^ ((self ^ other) & mask)
    }

    /// [`select`](Self::select) with a public mask that is the same in every lane.
    #[inline(always)]
    fn blend(self, other: Self, mask: &Bytes16) -> Self {
        let kept = core::array::from_fn(|i| i as u8 | !mask[i] & ZERO_BYTE);
        self ^ (self ^ other).shuffle(&kept)
    }

    /// Exchanges the bytes of two words where the public `mask` has 0xff, and then shuffles each.
    #[inline(always)]
    fn exchange([a, b]: [Self; 2], mask: &Bytes16, orders: &[Bytes16; 2]) -> [Self; 2] {
        [a.blend(b, mask).shuffle(&orders[0]), b.blend(a, mask).shuffle(&orders[1])]
    }

    /// Columns 0 and 1 of both words, alternating.
    #[inline(always)]
    fn zip_low32(self, other: Self) -> Self {
        merge(self, other, &const { [columns([0, 4, 1, 4]), columns([4, 0, 4, 1])] })
    }

    /// Columns 2 and 3 of both words, alternating.
    #[inline(always)]
    fn zip_high32(self, other: Self) -> Self {
        merge(self, other, &const { [columns([2, 4, 3, 4]), columns([4, 2, 4, 3])] })
    }

    /// The first 8 bytes of each word.
    #[inline(always)]
    fn zip_low64(self, other: Self) -> Self {
        self.pick32::<0b01_00_01_00>(other)
    }

    /// The last 8 bytes of each word.
    #[inline(always)]
    fn zip_high64(self, other: Self) -> Self {
        self.pick32::<0b11_10_11_10>(other)
    }

    /// Two columns of this word and two of `other`, each named by two bits of `COLUMNS`, from the
    /// lowest.
    #[inline(always)]
    fn pick32<const COLUMNS: i32>(self, other: Self) -> Self {
        let indices = &const {
            let bits = COLUMNS as u8;
            [columns([bits & 3, bits >> 2 & 3, 4, 4]), columns([4, 4, bits >> 4 & 3, bits >> 6])]
        };
        merge(self, other, indices)
    }

    /// Replaces the two inner columns of this word, or the two `OUTER` ones, with the same columns of
    /// `a.pick32::<COLUMNS>(b)`.
    #[inline(always)]
    fn merge32<const COLUMNS: i32, const OUTER: bool>(self, a: Self, b: Self) -> Self {
        const INNER: u128 = (u64::MAX as u128) << 32;
        self.blend(
            a.pick32::<COLUMNS>(b),
            const { &(if OUTER { !INNER } else { INNER }).to_le_bytes() },
        )
    }

    /// A scheduling barrier. It returns the same word, which is computed before any word that is pinned later.
    ///
    /// The compiler tends to run interleaved states one after another; pins prevent
    /// that. They also keep unused results alive.
    #[inline(always)]
    fn pin(self) -> Self {
        self
    }

    /// A [`pin`](Self::pin) that first performs any XOR that the backend has deferred to the next round.
    #[inline(always)]
    fn settle(self) -> Self {
        self.pin()
    }

    /// The first two lanes, of a word that has them.
    #[inline(always)]
    fn first_piece(self) -> Bytes32 {
        let mut blocks = [[0; 16]; 2];
        self.scatter(inline!(|lane, block| if lane < 2 {
            blocks[lane] = block;
        }));
        join(blocks[0], blocks[1])
    }

    /// Calls `sink(i, piece)` for each lane `i` of the two words, in order.
    #[inline(always)]
    fn scatter2([low, high]: [Self; 2], mut sink: impl FnMut(usize, Bytes32)) {
        const { assert!(Self::LANES == 1, "wider words need their own") };
        let mut first = [0; 16];
        low.scatter(inline!(|_, block| first = block));
        high.scatter(inline!(|_, second| sink(0, join(first, second))));
    }

    /// Writes lane `i` of word `j` to `blocks[W * i + j]`. `W` is even, or 1 for packed states.
    #[inline(always)]
    fn scatter_adjacent<const W: usize>(words: [Self; W], blocks: &mut [Bytes16]) {
        let blocks = &mut blocks[..W * Self::LANES];
        if const { Self::LANES == 1 } {
            // A microcontroller would call `memcpy` for each piece.
            return unroll!(W, |j| words[j].scatter(inline!(|_, block| blocks[j] = block),));
        }
        let pieces = blocks.as_flattened_mut().as_chunks_mut().0;
        scatter_block(words, inline!(|i, j, piece| pieces[W / 2 * i + j] = piece));
    }

    /// XORs each lane into one of `sums`. Only the XOR of all the sums is meaningful. It touches at most as many
    /// of them as a register has lanes.
    #[inline(never)]
    fn add_to(self, sums: &mut [Bytes16; 4]) {
        self.scatter(|_, block| {
            sums[0] = (u128::from_ne_bytes(sums[0]) ^ u128::from_ne_bytes(block)).to_ne_bytes();
        });
    }
}

/// Undoes [`gather_block`](crate::lanes::gather_block): calls `sink(lane, j, piece)`.
#[inline(always)]
pub fn scatter_block<T: Word, const W: usize>(
    words: [T; W],
    mut sink: impl FnMut(usize, usize, Bytes32),
) {
    unroll!(W / 2, |j| T::scatter2(
        [words[2 * j], words[2 * j + 1]],
        inline!(|lane, piece| sink(lane, j, piece)),
    ));
}

/// The block of a word that has one lane.
#[inline(always)]
pub(crate) fn only_block<T: Word>(word: T) -> Bytes16 {
    const { assert!(T::LANES == 1, "wider lanes need their own method") };
    let mut only = [0; 16];
    word.scatter(inline!(|_, block| only = block));
    only
}

/// Shuffles both words and XORs the results. Each set of indices must give zeros where the other word's bytes
/// go.
#[inline(always)]
fn merge<W: Word>(a: W, b: W, [from_a, from_b]: &[Bytes16; 2]) -> W {
    a.shuffle(from_a) ^ b.shuffle(from_b)
}

/// The indices with which [`Word::shuffle`] picks whole columns. A column above 3 gives zeros.
pub const fn columns(sources: [u8; 4]) -> Bytes16 {
    let mut indices = [ZERO_BYTE; 16];
    let mut i = 0;
    while i < 16 {
        if sources[i / 4] < 4 {
            indices[i] = 4 * sources[i / 4] + i as u8 % 4;
        }
        i += 1;
    }
    indices
}

/// The XOR of two arrays of words.
#[inline(always)]
pub fn xor<W: Word, const N: usize>(mut a: [W; N], b: [W; N]) -> [W; N] {
    unroll!(N, |i| a[i] = a[i] ^ b[i]);
    a
}

/// [`Word::pin`] of each word in turn, unless they hold a single state.
#[inline(always)]
pub fn pin<W: Word, const N: usize>(mut words: [W; N]) -> [W; N] {
    if const { W::LANES > 1 } {
        unroll!(N, |i| words[i] = words[i].pin());
    }
    words
}
