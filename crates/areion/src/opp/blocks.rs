//! The whole blocks of one message, which are independent and so go into the lanes.

use super::checksum::Checksum;
use super::mask::Mask;
use super::sequence::{MAX_LANES, Sequence};
use aead::inout::InOutBuf;
use aes_round::__internal::{Kernel, Lanes, Parallelism, Word, xor};
use perm_hash::__internal::{Items, Rounds, gather_states, permute_all, scatter_states};

/// Sums `E(D, X)` over blocks of associated data. Gives the mask after them, and the sum.
pub(super) struct Absorb<'a, R, const N: usize, const W: usize> {
    pub(super) rounds: R,
    pub(super) blocks: &'a [[u8; N]],
    pub(super) d: Mask<W>,
}

impl<R: Rounds<W>, const N: usize, const W: usize> Kernel for Absorb<'_, R, N, W> {
    type Output = (Mask<W>, Checksum<W>);
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let masks = Sequence { d: self.d, integers: &mut [0; _] };
        let mut items = AdBlocks { blocks: self.blocks, masks, sum: Checksum::ZERO };
        permute_all(lanes, self.rounds, &mut items);
        (items.masks.d, items.sum)
    }
}

struct AdBlocks<'a, const N: usize, const W: usize> {
    blocks: &'a [[u8; N]],
    masks: Sequence<'a, W>,
    sum: Checksum<W>,
}

impl<const N: usize, const W: usize> Items<W, W> for AdBlocks<'_, N, W> {
    const MAX_LANES: usize = MAX_LANES;

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.blocks.len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepare<L: Lanes>(&mut self, _: L) {
        self.masks.prepare::<L>();
    }

    #[cfg_attr(optimized, inline(always))]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; W]) {
        let (d, x) = (self.masks.take(lanes), gather_states(lanes, self.blocks));
        self.blocks = &self.blocks[L::COUNT..];
        (xor(x, d), d)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<T: Word>(&mut self, y: [T; W], d: [T; W]) {
        self.sum.xor_lanes(xor(y, d));
    }
}

/// Writes `E(D, X)` or its inverse for each block, starting from the mask `d`. Gives the mask after
/// them, and the sum of the plaintext.
#[cfg_attr(optimized, inline(always))]
pub(super) fn crypt<L: Lanes, const DECRYPT: bool, const N: usize, const W: usize>(
    lanes: L,
    rounds: impl Rounds<W>,
    d: Mask<W>,
    mut buffer: InOutBuf<'_, '_, u8>,
) -> (Mask<W>, Checksum<W>) {
    let (buffer, masks) = (buffer.reborrow(), Sequence { d, integers: &mut [0; _] });
    let mut items =
        MessageBlocks::<DECRYPT, N, W> { buffer, loaded: 0, stored: 0, masks, sum: Checksum::ZERO };
    permute_all(lanes, rounds, &mut items);
    (items.masks.d, items.sum)
}

struct MessageBlocks<'a, const DECRYPT: bool, const N: usize, const W: usize> {
    buffer: InOutBuf<'a, 'a, u8>,
    loaded: usize,
    stored: usize,
    masks: Sequence<'a, W>,
    sum: Checksum<W>,
}

impl<const DECRYPT: bool, const N: usize, const W: usize> Items<W, W>
    for MessageBlocks<'_, DECRYPT, N, W>
{
    const INVERSE: bool = DECRYPT;
    const MAX_LANES: usize = MAX_LANES;

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.buffer.len() / N - self.loaded
    }

    #[cfg_attr(optimized, inline(always))]
    fn prepare<L: Lanes>(&mut self, _: L) {
        self.masks.prepare::<L>();
    }

    #[cfg_attr(optimized, inline(always))]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; W]) {
        let blocks = &self.buffer.get_in().as_chunks::<N>().0[self.loaded..][..L::COUNT];
        self.loaded += L::COUNT;
        let (d, x) = (self.masks.take(lanes), gather_states(lanes, blocks));
        if !DECRYPT {
            self.sum.xor_lanes(x);
        }
        (xor(x, d), d)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<T: Word>(&mut self, y: [T; W], d: [T; W]) {
        let blocks = &mut self.buffer.get_out().as_chunks_mut::<N>().0[self.stored..][..T::LANES];
        self.stored += T::LANES;
        let y = xor(y, d);
        scatter_states(y, blocks);
        if DECRYPT {
            self.sum.xor_lanes(y);
        }
    }
}
