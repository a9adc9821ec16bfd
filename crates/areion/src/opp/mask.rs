//! A mask of OPP, and the linear maps that give the next.

use aes_round::__internal::{Block, Lanes, OneLane};

/// `W` words, as pairs of little-endian integers.
#[derive(Clone, Copy)]
pub(super) struct Mask<const W: usize>([[u64; 2]; W]);

impl<const W: usize> Mask<W> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn from_words<L: OneLane>(lanes: L, words: [L::Word; W]) -> Self {
        let mut mask = Self([[0; 2]; W]);
        for i in 0..W {
            let block = u128::from_le_bytes(lanes.store(words[i]));
            mask.0[i] = [block as u64, (block >> 64) as u64];
        }
        mask
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn phi(self) -> Self {
        let (w, mut next) = (self.0.as_flattened(), self);
        let shifted = next.0.as_flattened_mut();
        #[allow(clippy::manual_memcpy, reason = "single integers stay in registers")]
        for i in 1..2 * W {
            shifted[i - 1] = w[i];
        }
        shifted[2 * W - 1] =
            if W == 2 { w[0].rotate_left(3) ^ w[3] >> 5 } else { w[0].rotate_left(29) ^ w[1] << 9 };
        next
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn beta(self) -> Self {
        self.phi().xor(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn gamma(self) -> Self {
        self.phi().phi().xor(self.beta())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn xor(mut self, other: Self) -> Self {
        for i in 0..W {
            self.0[i] = [self.0[i][0] ^ other.0[i][0], self.0[i][1] ^ other.0[i][1]];
        }
        self
    }

    /// This mask in the first lane, `phi` of it in the next, and so on; then moves past them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take<L: Lanes>(&mut self, lanes: L) -> [L::Word; W] {
        let (mut words, first) = ([lanes.zero(); W], *self);
        for i in 0..W {
            *self = first;
            words[i] = lanes.gather(
                #[inline(always)]
                |_| core::mem::replace(self, self.phi()).block(i),
            );
        }
        words
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn to_words<L: OneLane>(mut self, lanes: L) -> [L::Word; W] {
        self.take(lanes)
    }

    #[inline(always)]
    fn block(self, i: usize) -> Block {
        (u128::from(self.0[i][1]) << 64 | u128::from(self.0[i][0])).to_le_bytes()
    }
}
