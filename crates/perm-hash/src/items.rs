//! The interface between a mode and a batch: a queue of independent states to permute.

use aes_round::__internal::{Bytes16, Lanes, Word};
use aes_round::array;

/// A queue of states of `W` words. Each state comes with `K` extra words, which are handed back when it is
/// stored.
pub trait Items<const W: usize, const K: usize> {
    /// Whether the states go through the inverse.
    const INVERSE: bool = false;
    /// The most lanes that a load can fill.
    const MAX_LANES: usize = usize::MAX;
    /// Whether a CPU with two wide AES units gains from groups of twice the usual width.
    const MAY_DOUBLE: bool = false;

    /// Whether the running CPU has two wide AES units.
    #[inline(always)]
    fn doubles(&self) -> bool {
        false
    }
    /// The direction, as a run-time value. Where rounds are not unrolled, one copy of the code then serves both
    /// directions.
    #[inline(always)]
    fn is_inverse(&self) -> bool {
        Self::INVERSE
    }
    /// How many states are still to be loaded.
    fn waiting(&self) -> usize;
    /// Called before a series of loads at this width.
    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, _lanes: L) {}
    /// Takes the next state for each lane.
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; K]);
    /// Receives permuted states, in the order of their loading.
    fn store<T: Word>(&mut self, state: [T; W], kept: [T; K]);
}

/// States that lie end to end in memory, each of which is permuted or hashed by itself.
pub(crate) trait States {
    /// Whether the states go through the inverse.
    const INVERSE: bool;
    /// Whether the output is their Davies-Meyer hash, and not the whole state.
    const HASHES: bool;

    /// A state that is XORed into each input first.
    #[inline(always)]
    fn mask(&self) -> Option<&[Bytes16]> {
        None
    }
    /// The states that wait.
    fn blocks(&self) -> &[Bytes16];
    /// Consumes the next `count` states, and returns the space for their outputs.
    fn take_outputs(&mut self, count: usize) -> &mut [Bytes16];
}

/// The state in each lane of `x`, with the mask of `states` added.
#[inline(always)]
pub(crate) fn add_mask<L: Lanes, const W: usize>(
    lanes: L,
    states: &impl States,
    x: [L::Word; W],
) -> [L::Word; W] {
    let Some(mask) = states.mask() else { return x };
    array!(|j| x[j] ^ lanes.splat(&mask[j]))
}

/// `states[i]` in lane `i`.
#[inline(always)]
pub fn gather_states<L: Lanes, const N: usize, const W: usize>(
    lanes: L,
    states: &[[u8; N]],
) -> [L::Word; W] {
    const { assert!(N == 16 * W && W.is_multiple_of(2)) };
    lanes.gather_adjacent(states[..L::COUNT].as_flattened().as_chunks().0)
}

/// Writes lane `i` to `states[i]`.
#[inline(always)]
pub(crate) fn scatter_states<T: Word, const N: usize, const W: usize>(
    words: [T; W],
    states: &mut [[u8; N]],
) {
    T::scatter_adjacent(words, states[..T::LANES].as_flattened_mut().as_chunks_mut().0);
}
