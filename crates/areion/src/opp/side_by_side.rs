//! Moving blocks between the lanes and as many slices, which differ in length.

use super::padding::{KEPT, MARKER, window};
use aes_round::__internal::{Block, Lanes, OneLane, Word, read_block, write_short};
use aes_round::{array, unroll};
use arrayvec::ArrayVec;
use core::ops::Deref;

/// The most packets in a group. Unoptimized code never interleaves registers.
pub(super) const MAX_LANES: usize = if cfg!(optimized) { 16 } else { 4 };

/// A slice `S` for each lane: whole blocks of `N` bytes, and then perhaps a short one.
pub(super) struct SideBySide<L, S, const N: usize> {
    lanes: L,
    slices: [S; MAX_LANES],
    shortest: usize,
    longest: usize,
    /// The OR of the lengths.
    length_bits: usize,
    /// Empty until [`pad`](Self::pad) fills it.
    padded: ArrayVec<[u8; N], MAX_LANES>,
}

impl<L: Lanes, S: Deref<Target = [u8]> + Default, const N: usize> SideBySide<L, S, N> {
    #[inline(always)]
    pub(super) fn new(lanes: L) -> Self {
        let (slices, padded) = (Default::default(), ArrayVec::new());
        Self { lanes, slices, shortest: usize::MAX, longest: 0, length_bits: 0, padded }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, slice: S) {
        self.shortest = self.shortest.min(slice.len());
        self.longest = self.longest.max(slice.len());
        self.length_bits |= slice.len();
        self.slices[lane] = slice;
    }

    /// The most whole blocks that a lane has.
    #[inline(always)]
    pub(super) fn most_blocks(&self) -> usize {
        self.longest / N
    }

    /// Whether some lane has no whole block `step`.
    #[inline(always)]
    pub(super) fn any_idle(&self, step: usize) -> bool {
        step >= self.shortest / N
    }

    #[inline(always)]
    pub(super) fn any_short(&self) -> bool {
        !self.length_bits.is_multiple_of(N)
    }

    /// Ones in the lanes that have a whole block `step`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn busy(&self, step: usize) -> L::Word {
        self.ones_where(
            #[inline(always)]
            |len| step < len / N,
        )
    }

    /// Ones in the lanes that have a short block.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn short(&self) -> L::Word {
        self.ones_where(
            #[inline(always)]
            |len| !len.is_multiple_of(N),
        )
    }

    /// Ones in those bytes of word `i` that the short blocks have.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn kept(&self, i: usize) -> L::Word {
        self.lanes.gather(
            #[inline(always)]
            |lane| *window(KEPT, self.slices[lane].len() % N, i),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones_where(&self, fits_length: impl Fn(usize) -> bool) -> L::Word {
        const CHOICES: &[Block; 2] = &[[0; 16], [0xff; 16]];
        self.lanes.gather(
            #[inline(always)]
            |lane| CHOICES[usize::from(fits_length(self.slices[lane].len()))],
        )
    }

    /// The whole block `step` of each lane, or zeros if it has none.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn load<const W: usize>(&self, step: usize) -> [L::Word; W] {
        let mut words = array!(|_| self.lanes.zero());
        unroll!(W / 2, |j| {
            [words[2 * j], words[2 * j + 1]] = self.lanes.gather2(
                #[inline(always)]
                |lane| {
                    let block = self.slices[lane].as_chunks().0.get(step).unwrap_or(&[0; N]);
                    block.as_chunks().0[j]
                },
            );
        });
        words
    }

    /// The short block of each lane with its padding, or zeros if it has none.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pad(&mut self) -> &mut [[u8; N]] {
        for slice in &self.slices[..L::COUNT] {
            let (short, mut block) = (slice.as_chunks::<N>().1, [0; N]);
            if !short.is_empty() {
                let one = self.lanes.one();
                unroll!(N / 16, |i| if let Some(part) = short.get(16 * i..) {
                    let marker = one.splat(window(MARKER, short.len(), i));
                    block.as_chunks_mut().0[i] = one.store(one.splat(&read_block(part)) ^ marker);
                });
            }
            self.padded.push(block);
        }
        &mut self.padded
    }
}

impl<'a, L: Lanes, const N: usize> SideBySide<L, &'a mut [u8], N> {
    /// Writes the whole block `step` of each lane that has one.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn store<const W: usize>(&mut self, step: usize, words: [L::Word; W]) {
        unroll!(W / 2, |j| Word::scatter2(
            [words[2 * j], words[2 * j + 1]],
            #[inline(always)]
            |lane, chunk| {
                if let Some(block) = self.slices[lane].as_chunks_mut::<N>().0.get_mut(step) {
                    block.as_chunks_mut().0[j] = chunk;
                }
            },
        ));
    }

    /// Gives a slice back, with what has replaced its block from [`pad`](Self::pad).
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn take(&mut self, lane: usize) -> &'a mut [u8] {
        let slice = core::mem::take(&mut self.slices[lane]);
        if let Some(block) = self.padded.get(lane) {
            let short = slice.as_chunks_mut::<N>().1;
            unroll!(N / 32, |i| {
                write_short(&block.as_chunks().0[i], short.get_mut(32 * i..).unwrap_or_default());
            });
        }
        slice
    }
}
