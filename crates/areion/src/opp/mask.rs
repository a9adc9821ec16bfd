//! A mask of OPP, and the linear maps that give the next.

use aes_round::__internal::{Block, Lanes, OneLane, pair, unpair};
use aes_round::{array, unroll};

/// `W` words, as pairs of little-endian integers `w0, w1, ...`. Batches hold blocks in it too.
#[derive(Clone, Copy)]
pub(super) struct Mask<const W: usize>(pub(super) [[u64; 2]; W]);

impl<const W: usize> Mask<W> {
    pub(super) const ZERO: Self = Self([[0; 2]; W]);

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_bytes<const N: usize>(bytes: &[u8; N]) -> Self {
        Self(array!(|i| unpair(bytes.as_chunks().0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to_bytes<const N: usize>(self) -> [u8; N] {
        let mut bytes = [0; N];
        unroll!(W, |i| bytes.as_chunks_mut().0[i] = self.word(i));
        bytes
    }

    #[inline(always)]
    pub(super) fn word(self, i: usize) -> Block {
        pair(self.0[i][0], self.0[i][1])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_words<L: OneLane>(lanes: L, words: [L::Word; W]) -> Self {
        Self(array!(|i| unpair(lanes.store(words[i]))))
    }

    /// Moves each integer down by one place, and adds a new last one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn phi(self) -> Self {
        let ([w0, w1], [_, w3]) = (self.0[0], self.0[1]);
        let new = if W == 2 { w0.rotate_left(3) ^ w3 >> 5 } else { w0.rotate_left(29) ^ w1 << 9 };
        Self(array!(|i| [self.0[i][1], if i + 1 < W { self.0[i + 1][0] } else { new }]))
    }

    #[cfg_attr(all(optimized, not(for_size)), inline(always))]
    pub(super) fn beta(self) -> Self {
        self.phi().xor(self)
    }

    #[cfg_attr(all(optimized, not(for_size)), inline(always))]
    pub(super) fn gamma(self) -> Self {
        self.phi().phi().xor(self.beta())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn and(self, other: Self) -> Self {
        Self(array!(|i| [self.0[i][0] & other.0[i][0], self.0[i][1] & other.0[i][1]]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn xor(self, other: Self) -> Self {
        Self(array!(|i| [self.0[i][0] ^ other.0[i][0], self.0[i][1] ^ other.0[i][1]]))
    }

    /// This mask in the first lane, `phi` of it in the next, and so on; then moves past them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn take<L: Lanes>(&mut self, lanes: L) -> [L::Word; W] {
        let first = *self;
        array!(|i| {
            *self = first;
            lanes.gather(
                #[inline(always)]
                |_| core::mem::replace(self, self.phi()).word(i),
            )
        })
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to_words<L: OneLane>(self, lanes: L) -> [L::Word; W] {
        array!(|i| lanes.splat(&self.word(i)))
    }
}
