//! Taking a group of packets through their data, with as many lanes as still have some.

use crate::edition::{Edition, StateWords};
use crate::running::{Job, Saved};
use crate::state::{Mode, State, length_block};
use aes_round::__internal::{
    Backend, Block, Chunk, Interleaved, Kernel, Lanes, Word, read_short, short_mask, write_short,
};
use aes_round::unroll;
use core::marker::PhantomData;

pub(super) const MAX_LANES: usize = 8;

/// Steps in one turn of the main loop. With one, moves between registers fill the decoder.
const UNROLL: usize = 2;

/// The packet in one lane. [`Mode::Absorb`] reads `ad`, and the other modes rewrite `buffer`.
pub(super) struct Cursor<'a> {
    pub(super) key: &'a Chunk,
    pub(super) nonce: Block,
    pub(super) ad: &'a [u8],
    pub(super) buffer: &'a mut [u8],
    pub(super) tag: Chunk,
    /// Bytes of the current one of `ad` and `buffer` that are behind it.
    done: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self { key: &[0; 32], nonce: [0; 16], ad: &[], buffer: &mut [], tag: [0; 32], done: 0 }
    }

    #[inline(always)]
    fn rest(&self, mode: Mode) -> &[u8] {
        &(if mode == Mode::Absorb { self.ad } else { &*self.buffer })[self.done..]
    }
}

/// How many registers' worth of states to interleave.
///
/// Four fill whole bitsliced passes. Two cover the latency of an update, but they overflow 16
/// registers, and the spills cost more than that gains.
const fn depth<L: Lanes>() -> usize {
    if L::BITSLICED {
        4
    } else if L::REGISTERS > 16 {
        2
    } else {
        1
    }
}

/// Whether [`Group`] takes any packet on this backend.
pub(super) struct HasLanes;

impl Kernel for HasLanes {
    type Output = bool;
    const WIDE: bool = true;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) -> bool {
        depth::<L>() * L::COUNT > 1
    }
}

/// Computes the tags of as many cursors as fill whole registers, and returns that number.
pub(super) struct Group<'a, 'p, E> {
    pub(super) cursors: &'a mut [Cursor<'p>],
    pub(super) mode: Mode,
    pub(super) backend: Backend,
    pub(super) edition: PhantomData<E>,
}

impl<E: Edition> Kernel for Group<'_, '_, E> {
    type Output = usize;
    const WIDE: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) -> usize {
        let count = self.cursors.len();
        match const { depth::<L>() } {
            4 => self.on(Interleaved::<L, 4>(lanes)),
            2 => self.on(Interleaved::<L, 2>(lanes)),
            _ => {}
        }
        if const { L::COUNT > 1 } {
            self.on(Interleaved::<L, 1>(lanes));
        }
        count - self.cursors.len()
    }
}

impl<E: Edition> Group<'_, '_, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn on<L: Lanes, const N: usize>(&mut self, lanes: Interleaved<L, N>) {
        while let Some(cursors) = self.cursors.split_off_mut(..N * L::COUNT) {
            let (key, nonce) = (
                lanes.gather2(|lane| *cursors[lane].key),
                lanes.gather(|lane| cursors[lane].nonce),
            );
            let mut state = State::<E, _>::initialize(lanes, key, nonce);
            lockstep(&mut state, Mode::Absorb, cursors);
            one_by_one(&mut state, Mode::Absorb, cursors, self.backend);

            if const { N > 1 && !L::BITSLICED } {
                crypt(&mut state, self.mode, cursors);
            }
            for (r, cursors) in cursors.chunks_exact_mut(L::COUNT).enumerate() {
                let mut register = State::<E, L>::from_words(lanes.0, [lanes.0.zero(); 8]);
                for i in 0..E::WORDS {
                    register.words[i] = state.words[i].0[r];
                }
                crypt(&mut register, self.mode, cursors);
                one_by_one(&mut register, self.mode, cursors, self.backend);
                for i in 0..E::WORDS {
                    state.words[i].0[r] = register.words[i];
                }
            }

            let ad_lengths = lanes.gather(|lane| length_block(cursors[lane].ad.len() as u64));
            let message_lengths =
                lanes.gather(|lane| length_block(cursors[lane].buffer.len() as u64));
            Word::scatter2(state.finalize([ad_lengths, message_lengths]), |lane, tag| {
                cursors[lane].tag = tag
            });
        }
    }
}

/// [`lockstep`] with a loop of its own for each direction.
#[cfg_attr(not(debug_assertions), inline(always))]
fn crypt<E: Edition, L: Lanes>(state: &mut State<E, L>, mode: Mode, cursors: &mut [Cursor<'_>]) {
    if mode == Mode::Decrypt {
        lockstep(state, Mode::Decrypt, cursors)
    } else {
        lockstep(state, Mode::Encrypt, cursors)
    }
}

/// Steps until a lane has nothing left.
#[cfg_attr(not(debug_assertions), inline(always))]
fn lockstep<E: Edition, L: Lanes>(state: &mut State<E, L>, mode: Mode, cursors: &mut [Cursor<'_>]) {
    let (lanes, cursors) = (state.lanes, &mut cursors[..L::COUNT]);
    let shortest = cursors.iter().fold(usize::MAX, |len, cursor| len.min(cursor.rest(mode).len()));
    let steps = shortest / 32;
    if mode == Mode::Absorb {
        for step in 0..steps {
            state.step(mode, lanes.gather2(|lane| cursors[lane].rest(mode).as_chunks().0[step]));
        }
    } else {
        let mut chunks: [&mut [Chunk]; MAX_LANES] = Default::default();
        for (chunks, cursor) in chunks.iter_mut().zip(&mut *cursors) {
            *chunks = &mut cursor.buffer[cursor.done..].as_chunks_mut().0[..steps];
        }
        let mut step = 0;
        while !L::BITSLICED && step + UNROLL <= steps {
            unroll!(lanes, UNROLL, |i| crypt_chunk(state, mode, &mut chunks, step + i));
            step += UNROLL;
        }
        for step in step..steps {
            crypt_chunk(state, mode, &mut chunks, step);
        }
    }
    cursors.iter_mut().for_each(|cursor| cursor.done += 32 * steps);

    if !shortest.is_multiple_of(32) {
        let x = lanes.gather2(
            #[inline(always)]
            |lane| read_short(cursors[lane].rest(mode)),
        );
        let y = state.short_step(
            mode,
            x,
            lanes.gather2(|lane| short_mask(cursors[lane].rest(mode).len())),
        );
        if mode != Mode::Absorb {
            Word::scatter2(
                y,
                #[inline(always)]
                |lane, chunk| write_short(&chunk, &mut cursors[lane].buffer[cursors[lane].done..]),
            );
        }
        cursors.iter_mut().for_each(|cursor| cursor.done += cursor.rest(mode).len().min(32));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn crypt_chunk<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    chunks: &mut [&mut [Chunk]],
    step: usize,
) {
    let y = state.step(mode, state.lanes.gather2(|lane| chunks[lane][step]));
    Word::scatter2(y, |lane, chunk| chunks[lane][step] = chunk);
}

/// Finishes each lane on the 128-bit path, so that a long packet holds up no other.
#[cfg_attr(not(debug_assertions), inline(always))]
fn one_by_one<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    cursors: &mut [Cursor<'_>],
    backend: Backend,
) {
    if cursors[..L::COUNT].iter().any(|cursor| !cursor.rest(mode).is_empty()) {
        let mut words = [[[0; 16]; MAX_LANES]; 8];
        for i in 0..E::WORDS {
            state.words[i].scatter(|lane, block| words[i][lane] = block);
        }
        finish_lanes::<E>(&mut words, mode, cursors, backend);
        for i in 0..E::WORDS {
            state.words[i] = state.lanes.gather(|lane| words[i][lane]);
        }
    }
    cursors[..L::COUNT].iter_mut().for_each(|cursor| cursor.done = 0);
}

#[inline(never)]
fn finish_lanes<E: Edition>(
    words: &mut StateWords<[Block; MAX_LANES]>,
    mode: Mode,
    cursors: &mut [Cursor<'_>],
    backend: Backend,
) {
    for (lane, cursor) in
        cursors.iter_mut().enumerate().filter(|(_, cursor)| !cursor.rest(mode).is_empty())
    {
        let mut saved = Saved { words: core::array::from_fn(|i| words[i][lane]), backend };
        saved.resume::<E>(&mut match mode {
            Mode::Absorb => Job::Absorb(cursor.rest(mode)),
            _ => Job::Crypt(mode, (&mut cursor.buffer[cursor.done..]).into()),
        });
        for i in 0..E::WORDS {
            words[i][lane] = saved.words[i];
        }
    }
}
