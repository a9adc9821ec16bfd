//! The Davies-Meyer mode on inputs that are XORed with a mask, as in the chains and trees of SPHINCS-256.

use crate::batch::PermuteAll;
use crate::davies_meyer::truncate;
use crate::items::{Items, States, add_mask};
use crate::rounds::Rounds;
use aes_round::__internal::{Backend, Bytes16, Lanes, Word, xor};

/// Hashes each input of `W` blocks in `nodes`, after adding `mask` to it. The hashes replace the first nodes.
#[inline]
pub fn hash_masked<const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    mask: &[Bytes16; W],
    nodes: &mut [[u8; 32]],
) {
    let blocks = nodes.as_flattened_mut().as_chunks_mut().0;
    let masked = Masked { mask: *mask, blocks, stored: 0, in_flight: 0 };
    backend.run(PermuteAll::<_, _, W, 2>(rounds, masked, backend));
}

struct Masked<'a, const W: usize> {
    mask: [Bytes16; W],
    blocks: &'a mut [Bytes16],
    stored: usize,
    /// The states that have been loaded, but not stored.
    in_flight: usize,
}

impl<const W: usize> Items<W, 2> for Masked<'_, W> {
    #[inline(always)]
    fn waiting(&self) -> usize {
        self.blocks().len() / W
    }

    #[inline(always)]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; 2]) {
        let x = add_mask(lanes, self, lanes.gather_adjacent(self.blocks()));
        self.in_flight += L::COUNT;
        (x, truncate(x))
    }

    #[inline(always)]
    fn store<T: Word>(&mut self, y: [T; W], x: [T; 2]) {
        self.in_flight -= T::LANES;
        T::scatter_adjacent(xor(truncate(y), x), self.take_outputs(T::LANES));
    }
}

impl<const W: usize> States for Masked<'_, W> {
    const INVERSE: bool = false;
    const HASHES: bool = true;

    #[inline(always)]
    fn mask(&self) -> Option<&[Bytes16]> {
        Some(&self.mask)
    }

    #[inline(always)]
    fn blocks(&self) -> &[Bytes16] {
        &self.blocks[(self.stored + self.in_flight) * W..]
    }

    #[inline(always)]
    fn take_outputs(&mut self, count: usize) -> &mut [Bytes16] {
        self.stored += count;
        &mut self.blocks[2 * (self.stored - count)..][..2 * count]
    }
}
