//! Offset Public Permutation mode, as the designers' code computes it, on one message in each lane.
//!
//! A block has `W` words, and `P` is the permutation.

use super::mask::{Mask, PairOn};
use aead_batch::__internal::{Blocks, Direction, Steps};
use aes_round::__internal::{Lanes, Word, gather_block, one_copy, pin, xor};
use aes_round::{apart, array, inline};
use perm_hash::__internal::{Rounds, permute};

#[derive(Clone, Copy)]
pub(super) struct Opp<L: Lanes, P, M, const W: usize> {
    lanes: L,
    p: P,
    l: Mask<M, W>,
    /// The mask of the next block.
    pub(super) d: Mask<M, W>,
    /// The sum so far: `C` in the message, and then `A` in the associated data.
    pub(super) sum: [L::Word; W],
    /// What the message adds to the tag.
    of_message: L::Word,
}

impl<L: Lanes, P: Rounds<W> + Default, M: PairOn<L>, const W: usize> Steps<L, W>
    for Opp<L, P, M, W>
{
    #[inline(always)]
    fn start(lanes: L, [key, _]: [L::Word; 2], nonce: L::Word) -> Self {
        let (p, zero) = (P::default(), array!(|_| lanes.zero()));
        let mut x = zero;
        (x[0], x[W - 1]) = (nonce, key);
        let l = Mask::from_words(lanes, pin(permute::<L, P, false, W>(lanes, p, x)));
        Self { lanes, p, l, d: l.gamma(), sum: zero, of_message: zero[0] }
    }

    #[inline(always)]
    fn crypt(&mut self, direction: Direction, mut blocks: impl Blocks<L, W>) {
        if direction == Direction::Encrypt {
            for index in 0..blocks.count() {
                let (x, d) = (blocks.load(self.lanes, index), self.d);
                (self.d, self.sum) = (apart!(d.phi()), xor(self.sum, x));
                blocks.store(index, self.e::<false>(d, x));
            }
        } else {
            for index in 0..blocks.count() {
                let (y, d) = (blocks.load(self.lanes, index), self.d);
                self.d = apart!(d.phi());
                let x = self.e::<true>(d, y);
                blocks.store(index, x);
                self.sum = xor(self.sum, x);
            }
        }
    }

    #[inline(always)]
    fn crypt_short(
        &mut self,
        direction: Direction,
        x: [L::Word; W],
        lengths: &[usize],
    ) -> [L::Word; W] {
        let d = self.d.beta();
        let y = xor(x, self.e::<false>(d, array!(|_| self.lanes.zero())));
        let mut plaintext = x;
        if direction == Direction::Decrypt {
            let kept = self.pattern(KEPT, lengths);
            plaintext = array!(|i| y[i] & kept[i]);
        }
        let padded = xor(plaintext, self.pattern(MARKER, lengths));
        (self.d, self.sum) = (d, xor(self.sum, padded));
        y
    }

    #[inline(always)]
    fn end_message(&mut self) {
        // The pin keeps these rounds ahead of those that follow.
        self.of_message = self.e::<false>(self.d.beta().beta(), self.sum)[0].pin();
        self.start_associated_data();
    }

    #[inline(always)]
    fn absorb(&mut self, x: [L::Word; W]) {
        self.sum = xor(self.sum, self.e::<false>(self.d, x));
        self.d = apart!(self.d.phi());
    }

    #[inline(always)]
    fn absorb_short(&mut self, x: [L::Word; W], lengths: &[usize]) {
        let padded = xor(x, self.pattern(MARKER, lengths));
        self.sum = xor(self.sum, self.e::<false>(self.d.beta(), padded));
    }

    #[inline(always)]
    fn tag(self, _: [&[usize]; 2]) -> [L::Word; 2] {
        [self.of_message ^ self.sum[0], self.lanes.zero()]
    }

    #[inline(always)]
    fn restore_idle(&mut self, before: &Self, busy: L::Word) {
        let (old, new) = (before.d.to_words(self.lanes), self.d.to_words(self.lanes));
        self.d = Mask::from_words(self.lanes, array!(|i| old[i].select(new[i], busy)));
        self.sum = array!(|i| before.sum[i].select(self.sum[i], busy));
    }
}

impl<L: Lanes, P: Rounds<W>, M: PairOn<L>, const W: usize> Opp<L, P, M, W> {
    #[inline(always)]
    pub(super) fn start_associated_data(&mut self) {
        (self.d, self.sum) = (self.l, array!(|_| self.lanes.zero()));
    }

    /// `E(D, x) = P(x ^ D) ^ D`, or its inverse.
    #[inline(always)]
    fn e<const INVERSE: bool>(&self, d: Mask<M, W>, x: [L::Word; W]) -> [L::Word; W] {
        let Self { lanes, p, .. } = *self;
        one_copy(
            lanes,
            inline!(move || {
                let d = d.to_words(lanes);
                xor(permute::<L, P, INVERSE, W>(lanes, p, xor(x, d)), d)
            }),
        )
    }

    /// A `pattern` that lines up with the end of each lane's short block. It takes no branch.
    #[inline(always)]
    fn pattern(&self, pattern: usize, lengths: &[usize]) -> [L::Word; W] {
        gather_block(
            self.lanes,
            inline!(|lane, j| {
                PATTERNS.as_flattened()[pattern - lengths[lane] % (16 * W)..].as_chunks().0[j]
            }),
        )
    }
}

/// Each pattern is 64 bytes of data, and 64 that follow its end. They overlap to save flash.
const PATTERNS: &[[u8; 64]; 3] = &{
    let mut bytes = [[0xff; 64], [0; 64], [0; 64]];
    bytes[2][0] = 1;
    bytes
};
/// Where the data ends in the pattern that keeps only the data, and in that of the padding 0x01.
const KEPT: usize = 64;
const MARKER: usize = 128;
