//! A mask of OPP, and the linear maps that give the next.

use aes_round::__internal::{Lanes, OneLane, Word, pair, unpair};
use aes_round::{apart, array};

/// `W` words, as pairs of little-endian 64-bit integers `w0, w1, ...`.
#[derive(Clone, Copy)]
pub(super) struct Mask<M, const W: usize>(pub(super) [M; W]);

impl<M: Pair, const W: usize> Mask<M, W> {
    /// Moves each integer down by one place, and adds a new last one.
    #[inline(always)]
    pub(super) fn phi(self) -> Self {
        // Only the first integer of each of these counts.
        let (w0, w1, w3) =
            (self.0[0], self.0[0].followed_by(self.0[0]), self.0[1].followed_by(self.0[1]));
        let new = if W == 2 { w0.rotl(3).xor(w3.shr(5)) } else { w0.rotl(29).xor(w1.shl(9)) };
        Self(array!(|i| self.0[i].followed_by(if i + 1 < W { self.0[i + 1] } else { new })))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn beta(self) -> Self {
        apart!(self.phi()).xor(self)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn gamma(self) -> Self {
        apart!(apart!(self.phi()).phi()).xor(apart!(self.beta()))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(array!(|i| self.0[i].xor(other.0[i])))
    }

    #[inline(always)]
    pub(super) fn from_words<L: Lanes>(lanes: L, words: [L::Word; W]) -> Self
    where
        M: PairOn<L>,
    {
        Self(array!(|i| M::from_word(lanes, words[i])))
    }

    #[inline(always)]
    pub(super) fn to_words<L: Lanes>(self, lanes: L) -> [L::Word; W]
    where
        M: PairOn<L>,
    {
        array!(|i| self.0[i].to_word(lanes))
    }
}

/// Two integers of a mask.
pub(super) trait Pair: Copy {
    fn xor(self, other: Self) -> Self;
    fn rotl(self, bits: u32) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The second integer of this pair, and then the first of `next`.
    fn followed_by(self, next: Self) -> Self;
}

/// A pair that can be a word of `L`.
pub(super) trait PairOn<L: Lanes>: Pair {
    fn from_word(lanes: L, word: L::Word) -> Self;
    fn to_word(self, lanes: L) -> L::Word;
}

/// The pair of a single message. In integer registers it takes no port from the rounds.
#[derive(Clone, Copy)]
pub(super) struct InIntegers(pub(super) [u64; 2]);

impl Pair for InIntegers {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }

    #[inline(always)]
    fn rotl(self, bits: u32) -> Self {
        Self([self.0[0].rotate_left(bits), self.0[1].rotate_left(bits)])
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn followed_by(self, next: Self) -> Self {
        Self([self.0[1], next.0[0]])
    }
}

impl<L: OneLane> PairOn<L> for InIntegers {
    #[inline(always)]
    fn from_word(lanes: L, word: L::Word) -> Self {
        Self(unpair(lanes.store(word)))
    }

    #[inline(always)]
    fn to_word(self, lanes: L) -> L::Word {
        lanes.splat(&pair(self.0[0], self.0[1]))
    }
}

/// The pair of another message in each lane.
#[derive(Clone, Copy)]
pub(super) struct InWord<L: Lanes>(L, L::Word);

impl<L: Lanes> Pair for InWord<L> {
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0, self.1 ^ other.1)
    }

    #[inline(always)]
    fn rotl(self, bits: u32) -> Self {
        self.shl(bits).xor(self.shr(64 - bits))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0, self.0.shl64(self.1, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0, self.0.shr64(self.1, bits))
    }

    #[inline(always)]
    fn followed_by(self, next: Self) -> Self {
        Self(self.0, self.1.pick32::<0b01_00_11_10>(next.1))
    }
}

impl<L: Lanes> PairOn<L> for InWord<L> {
    #[inline(always)]
    fn from_word(lanes: L, word: L::Word) -> Self {
        Self(lanes, word)
    }

    #[inline(always)]
    fn to_word(self, _: L) -> L::Word {
        self.1
    }
}
