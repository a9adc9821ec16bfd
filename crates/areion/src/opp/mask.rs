//! A mask of OPP, and the linear maps that give the next.

use aes_round::__internal::{Block, Lanes, OneLane, Word, pair, unpair, xor};
use aes_round::array;

/// The maps that lead from one mask to another.
pub(super) trait Maps: Copy {
    /// Moves each integer down by one place, and adds a new last one.
    fn phi(self) -> Self;
    fn xor(self, other: Self) -> Self;

    #[cfg_attr(all(optimized, not(for_size)), inline(always))]
    fn beta(self) -> Self {
        self.phi().xor(self)
    }

    #[cfg_attr(all(optimized, not(for_size)), inline(always))]
    fn gamma(self) -> Self {
        self.phi().phi().xor(self.beta())
    }
}

/// `W` words, as pairs of little-endian integers `w0, w1, ...`.
#[derive(Clone, Copy)]
pub(super) struct Mask<const W: usize>(pub(super) [[u64; 2]; W]);

impl<const W: usize> Maps for Mask<W> {
    #[cfg_attr(optimized, inline(always))]
    fn phi(self) -> Self {
        let ([w0, w1], [_, w3]) = (self.0[0], self.0[1]);
        let new = if W == 2 { w0.rotate_left(3) ^ w3 >> 5 } else { w0.rotate_left(29) ^ w1 << 9 };
        Self(array!(|i| [self.0[i][1], if i + 1 < W { self.0[i + 1][0] } else { new }]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn xor(self, other: Self) -> Self {
        Self(array!(|i| [self.0[i][0] ^ other.0[i][0], self.0[i][1] ^ other.0[i][1]]))
    }
}

impl<const W: usize> Mask<W> {
    #[inline(always)]
    pub(super) fn word(self, i: usize) -> Block {
        pair(self.0[i][0], self.0[i][1])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_words<L: OneLane>(lanes: L, words: [L::Word; W]) -> Self {
        Self(array!(|i| unpair(lanes.store(words[i]))))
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

/// The mask of another message in each lane, laid out as a [`Mask`].
#[derive(Clone, Copy)]
pub(super) struct Masks<L: Lanes, const W: usize> {
    pub(super) lanes: L,
    pub(super) words: [L::Word; W],
}

impl<L: Lanes, const W: usize> Maps for Masks<L, W> {
    #[cfg_attr(optimized, inline(always))]
    fn phi(self) -> Self {
        let Self { lanes, words } = self;
        // Only the low integer of each of these counts.
        let (w0, w1, w3) = (words[0], words[0].zip_high64(words[0]), words[1].zip_high64(words[1]));
        let (rotation, shifted) =
            if W == 2 { (3, lanes.shr64(w3, 5)) } else { (29, lanes.shl64(w1, 9)) };
        let new = lanes.shl64(w0, rotation) ^ lanes.shr64(w0, 64 - rotation) ^ shifted;
        let words = array!(|i| words[i].pick32::<0b01_00_11_10>(if i + 1 < W {
            words[i + 1]
        } else {
            new
        }));
        Self { lanes, words }
    }

    #[cfg_attr(optimized, inline(always))]
    fn xor(self, other: Self) -> Self {
        Self { words: xor(self.words, other.words), ..self }
    }
}

impl<L: Lanes, const W: usize> Masks<L, W> {
    /// `other` in the lanes that `chosen` has set, and this in the rest.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn select(self, other: Self, chosen: L::Word) -> Self {
        Self { words: array!(|i| self.words[i].select(other.words[i], chosen)), ..self }
    }
}
