//! Taking the lanes through their data together, though it differs in length.
//!
//! Whole chunks go in *runs*, each up to the end of some lane's. A lane that has none left idles:
//! it steps on other data, and then gets its state back. The short last chunks share one step.
//!
//! Sixteen registers hold only one state, so a group still waits for its chain of steps. A second
//! state would spill, and cost more than it hides.

use super::realigned;
use super::tail::Tail;
use crate::chunks::Chunks;
use crate::definition::{Edition, StateWords};
use crate::state::{Mode, State};
use aes_round::__internal::{Chunk, Lanes, Word, short_mask};
use aes_round::{array, unroll};
use core::mem::take;

pub(super) const MAX_LANES: usize = 4;

const SCRATCH_CHUNKS: usize = 18;

/// What idle lanes encrypt. It is made when one first needs it.
pub(super) type Scratch = Option<[Chunk; SCRATCH_CHUNKS]>;

/// Absorbs the associated data of each lane.
#[cfg_attr(optimized, inline(always))]
pub(super) fn absorb<E: Edition, L: Lanes>(state: &mut State<E, L>, data: [&[u8]; MAX_LANES]) {
    let mut whole: [&[Chunk]; MAX_LANES] = array!(|lane| data[lane].as_chunks().0);
    while let Some(run) = Run::next::<L>(array!(|lane| whole[lane].len())) {
        let (before, first_busy) = (state.words, whole[run.first_busy]);
        let chunks: [_; MAX_LANES] =
            array!(|lane| whole[lane].split_off(..run.steps).unwrap_or(first_busy));
        for step in 0..run.steps {
            let x = state.lanes.gather2(
                #[inline(always)]
                |lane| chunks[lane][step],
            );
            state.step(Mode::Absorb, x);
        }
        run.restore_idle(state, &before);
    }
    let short: [_; MAX_LANES] = array!(|lane| data[lane].as_chunks::<32>().1);
    let lanes = state.lanes;
    short_step(
        state,
        Mode::Absorb,
        array!(|lane| short[lane].len()),
        #[inline(always)]
        |lane| lanes.read_short(short[lane]),
    );
}

/// Encrypts or decrypts the message of each lane. Its short chunk is in `tails`, before and after.
#[cfg_attr(optimized, inline(always))]
pub(super) fn crypt<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    buffers: &mut [&mut [u8]; MAX_LANES],
    scratch: &mut Scratch,
    tails: &mut [Tail; MAX_LANES],
) {
    crypt_whole(state, mode, buffers, scratch);
    crypt_short(state, mode, buffers, tails);
}

#[cfg_attr(optimized, inline(always))]
fn crypt_whole<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    buffers: &mut [&mut [u8]; MAX_LANES],
    scratch: &mut Scratch,
) {
    let [a, b, c, d] = buffers;
    let mut whole =
        [a.as_chunks_mut().0, b.as_chunks_mut().0, c.as_chunks_mut().0, d.as_chunks_mut().0];
    if const { L::TUNING.slow_odd_stores } {
        realigned::crypt_common(state, mode, &mut whole);
    }
    while let Some(mut run) = Run::next::<L>(array!(|lane| whole[lane].len())) {
        let (before, mut spare) = (state.words, &mut [][..]);
        if run.has_idle {
            run.steps = run.steps.min(SCRATCH_CHUNKS / (L::COUNT - 1).max(1));
            spare = scratch.get_or_insert([[0; 32]; _]);
        }
        let chunks = array!(|lane| if lane < L::COUNT {
            if run.busy[lane] {
                cut(&mut whole[lane], run.steps)
            } else {
                cut(&mut spare, run.steps)
            }
        } else {
            &mut []
        });
        state.run_chunks(mode, SideBySide(chunks));
        run.restore_idle(state, &before);
    }
}

#[cfg_attr(optimized, inline(always))]
fn crypt_short<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    buffers: &[&mut [u8]; MAX_LANES],
    tails: &mut [Tail; MAX_LANES],
) {
    let y = short_step(
        state,
        mode,
        array!(|lane| buffers[lane].len() % 32),
        #[inline(always)]
        |lane| tails[lane].read(buffers[lane].len()),
    );
    let Some(y) = y else { return };
    Word::scatter2(
        y,
        #[inline(always)]
        |lane, chunk| tails[lane].replace(buffers[lane], chunk),
    );
}

/// Takes the first `count` of `chunks`.
#[inline(always)]
pub(super) fn cut<'a>(chunks: &mut &'a mut [Chunk], count: usize) -> &'a mut [Chunk] {
    let first;
    (first, *chunks) = take(chunks).split_at_mut(count);
    first
}

/// The step on a padded `chunk` of the given length in each lane, unless all of them are empty.
#[cfg_attr(optimized, inline(always))]
fn short_step<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    lengths: [usize; MAX_LANES],
    chunk: impl FnMut(usize) -> Chunk,
) -> Option<[L::Word; 2]> {
    let run = Run::next::<L>(lengths)?;
    let x = state.lanes.gather2(chunk);
    let mask = state.lanes.gather2(
        #[inline(always)]
        |lane| short_mask(lengths[lane]),
    );
    let before = state.words;
    let y = state.short_step(mode, x, mask);
    run.restore_idle(state, &before);
    Some(y)
}

struct Run {
    steps: usize,
    busy: [bool; MAX_LANES],
    first_busy: usize,
    has_idle: bool,
}

impl Run {
    /// The run for lanes that have so many steps left, unless none has any.
    #[cfg_attr(optimized, inline(always))]
    fn next<L: Lanes>(left: [usize; MAX_LANES]) -> Option<Self> {
        let busy: [_; MAX_LANES] = array!(|lane| left[lane] > 0);
        // With no step left, the subtraction wraps to the largest number.
        let (mut fewest, mut first_busy, mut has_idle) = (usize::MAX, 0, false);
        unroll!(MAX_LANES, |lane| if lane < L::COUNT {
            fewest = fewest.min(left[lane].wrapping_sub(1));
            first_busy += usize::from(first_busy == lane && !busy[lane]);
            has_idle |= !busy[lane];
        });
        Some(Self { steps: fewest.checked_add(1)?, busy, first_busy, has_idle })
    }

    #[cfg_attr(optimized, inline(always))]
    fn restore_idle<E: Edition, L: Lanes>(
        &self,
        state: &mut State<E, L>,
        before: &StateWords<L::Word>,
    ) {
        const MASKS: &[[u8; 16]; 2] = &[[0; 16], [0xff; 16]];
        if self.has_idle {
            let busy = state.lanes.gather(
                #[inline(always)]
                |lane| MASKS[usize::from(self.busy[lane])],
            );
            unroll!(E::WORDS, |i| state.words[i] = before[i].select(state.words[i], busy));
        }
    }
}

struct SideBySide<'a>([&'a mut [Chunk]; MAX_LANES]);

impl<L: Lanes> Chunks<L> for SideBySide<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0[0].len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn skip(mut self, count: usize) -> Self {
        // Cutting every lane to one length spares the loop its bounds checks.
        let len = self.0[0].len();
        unroll!(MAX_LANES, |lane| if lane < L::COUNT {
            self.0[lane] = &mut take(&mut self.0[lane])[count..len];
        });
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(&self, lanes: L, index: usize) -> [L::Word; 2] {
        lanes.gather2(
            #[inline(always)]
            |lane| self.0[lane][index],
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(&mut self, _: L, index: usize, words: [L::Word; 2]) {
        Word::scatter2(
            words,
            #[inline(always)]
            |lane, chunk| self.0[lane][index] = chunk,
        );
    }
}
