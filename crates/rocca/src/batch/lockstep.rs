//! Taking the lanes through their data together, though it differs in length.
//!
//! The whole chunks that every lane has go through the main loop. In the few steps after them, a
//! lane whose data has ended keeps its state.

use crate::chunks::Chunks;
use crate::definition::Edition;
use crate::state::{Mode, State};
use aes_round::__internal::{Chunk, Lanes, Word, read_short, short_mask, write_short};
use aes_round::{array, unroll};

pub(super) const MAX_LANES: usize = 4;

/// The most bytes that a lane may have after the main loop. More go faster on a lane of their own.
pub(super) const MAX_RAGGED: usize = 8 * 32;

/// Absorbs the associated data of each lane. If that is too ragged, returns where it stopped.
#[cfg_attr(optimized, inline(always))]
pub(super) fn absorb<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    data: [&[u8]; MAX_LANES],
) -> Option<usize> {
    let (shortest, longest) = length_range::<L>(array!(|lane| data[lane].len()));
    let mut done = 0;
    while done + 32 <= shortest {
        let x = state.lanes.gather2(
            #[inline(always)]
            |lane| data[lane][done..done + 32].as_chunks().0[0],
        );
        state.step(Mode::Absorb, x);
        done += 32;
    }
    if longest - done > MAX_RAGGED {
        return Some(done);
    }
    while done < longest {
        ragged_step(state, Mode::Absorb, data, done, shortest);
        done += 32;
    }
    None
}

/// Encrypts or decrypts the message of each lane. If that is too ragged, returns where it stopped.
#[cfg_attr(optimized, inline(always))]
pub(super) fn crypt<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    buffers: &mut [&mut [u8]; MAX_LANES],
) -> Option<usize> {
    let (shortest, longest) = length_range::<L>(array!(|lane| buffers[lane].len()));
    let (steps, mut whole) = (shortest / 32, buffers.iter_mut());
    state.crypt_chunks(
        mode,
        SideBySide(array!(|lane| match whole.next() {
            Some(buffer) if lane < L::COUNT => &mut buffer.as_chunks_mut().0[..steps],
            _ => &mut [],
        })),
    );
    let mut done = 32 * steps;
    if longest - done > MAX_RAGGED {
        return Some(done);
    }
    while done < longest {
        Word::scatter2(
            ragged_step(state, mode, array!(|lane| &*buffers[lane]), done, shortest),
            #[inline(always)]
            |lane, chunk| write_short(&chunk, buffers[lane].get_mut(done..).unwrap_or_default()),
        );
        done += 32;
    }
    None
}

/// The least and the greatest length among the lanes in use.
#[cfg_attr(optimized, inline(always))]
fn length_range<L: Lanes>(lengths: [usize; MAX_LANES]) -> (usize, usize) {
    let (mut shortest, mut longest) = (usize::MAX, 0);
    unroll!(MAX_LANES, |lane| if lane < L::COUNT {
        (shortest, longest) = (shortest.min(lengths[lane]), longest.max(lengths[lane]));
    });
    (shortest, longest)
}

/// One step on what each lane has from `done` on: a whole chunk, a short one, or nothing.
#[cfg_attr(optimized, inline(always))]
fn ragged_step<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    data: [&[u8]; MAX_LANES],
    done: usize,
    shortest: usize,
) -> [L::Word; 2] {
    let x = state.lanes.gather2(
        #[inline(always)]
        |lane| read_short(data[lane].get(done..).unwrap_or_default()),
    );
    let mask = state.lanes.gather2(
        #[inline(always)]
        |lane| short_mask(data[lane].len().saturating_sub(done)),
    );
    let before = state.words;
    let y = state.short_step(mode, x, mask);
    if done >= shortest {
        let has_data = mask[0].shuffle(&[0; 16]);
        unroll!(E::WORDS, |i| state.words[i] = before[i].select(state.words[i], has_data));
    }
    y
}

struct SideBySide<'a>([&'a mut [Chunk]; MAX_LANES]);

impl<L: Lanes> Chunks<L> for SideBySide<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0[0].len()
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
