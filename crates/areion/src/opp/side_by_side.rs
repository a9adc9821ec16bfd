//! Moving blocks between the lanes and as many slices, which differ in length.

use super::padding::{KEPT, MARKER, window};
use aes_round::__internal::{Block, Lanes, OneLane, Word, xor};
use aes_round::{array, unroll};
use arrayvec::ArrayVec;
use core::ops::Deref;

/// The most packets in a group. Unoptimized code never interleaves registers.
pub(super) const MAX_LANES: usize = if cfg!(optimized) { 16 } else { 4 };

/// What the steps need to know of the slices' lengths. Lanes with no packet do not count.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    shortest: usize,
    longest: usize,
    /// How many slices there are, and how many of them end in a short block.
    slices: usize,
    shorts: usize,
}

impl Lengths {
    pub(super) const NONE: Self = Self { shortest: usize::MAX, longest: 0, slices: 0, shorts: 0 };

    #[inline(always)]
    pub(super) fn add<const N: usize>(&mut self, len: usize) {
        self.shortest = self.shortest.min(len);
        self.longest = self.longest.max(len);
        self.slices += 1;
        self.shorts += usize::from(!len.is_multiple_of(N));
    }
}

/// A slice `S` for each lane: whole blocks of `N` bytes, and then perhaps a short one.
pub(super) struct SideBySide<L, S, const N: usize> {
    lanes: L,
    pub(super) slices: [S; MAX_LANES],
    pub(super) lengths: Lengths,
    /// Empty until [`pad`](Self::pad) fills it.
    padded: ArrayVec<[u8; N], MAX_LANES>,
}

impl<L: Lanes, S: Deref<Target = [u8]> + Default, const N: usize> SideBySide<L, S, N> {
    #[inline(always)]
    pub(super) fn new(lanes: L) -> Self {
        Self { lanes, slices: Default::default(), lengths: Lengths::NONE, padded: ArrayVec::new() }
    }

    /// The most whole blocks that a lane has.
    #[inline(always)]
    pub(super) fn most_blocks(&self) -> usize {
        self.lengths.longest / N
    }

    /// Whether some packet has no whole block `step`.
    #[inline(always)]
    pub(super) fn any_idle(&self, step: usize) -> bool {
        step >= self.lengths.shortest / N
    }

    #[inline(always)]
    pub(super) fn any_short(&self) -> bool {
        self.lengths.shorts > 0
    }

    #[inline(always)]
    pub(super) fn all_short(&self) -> bool {
        self.lengths.shorts == self.lengths.slices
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
                unroll!(N / 32, |i| if let Some(part) = short.get(32 * i..) {
                    let data = one.splat2(&self.lanes.read_short(part));
                    let marker = array!(|j| one.splat(window(MARKER, short.len(), 2 * i + j)));
                    block.as_chunks_mut().0[i] = one.store2(xor(data, marker));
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
                let part = short.get_mut(32 * i..).unwrap_or_default();
                self.lanes.write_short(&block.as_chunks().0[i], part);
            });
        }
        slice
    }
}
