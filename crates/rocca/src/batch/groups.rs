//! Taking packets of like lengths from their keys to their tags, one in each lane.

use super::lockstep::{self, MAX_LANES, MAX_RAGGED};
use super::single::{self, Part};
use crate::definition::{Edition, StateWords};
use crate::key::Rocca;
use crate::packet::Packet;
use crate::state::{Mode, State, length_block};
use aes_round::__internal::{Batch, Block, Kernel, Lanes, Parallelism, Word, descend, read_block};
use aes_round::{array, unroll};
use core::marker::PhantomData;
use core::mem::take;

/// A state and a chunk.
pub(super) const LIVE_WORDS: usize = 10;

pub(super) struct Groups<'a, 'p, E, C: Rocca> {
    pub(super) mode: Mode,
    pub(super) part: Part,
    pub(super) packets: &'a mut [Packet<'p, C>],
    /// The state of each packet between its two parts. Whole packets have none.
    pub(super) states: &'a mut [StateWords<Block>],
    /// The indices of the packets that are still to do, the longest first.
    pub(super) waiting: &'a mut [u8],
    pub(super) edition: PhantomData<E>,
}

impl<E: Edition, C: Rocca> Kernel for &mut Groups<'_, '_, E, C> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(self, lanes: L) {
        descend(lanes, self);
    }
}

impl<E: Edition, C: Rocca> Batch for Groups<'_, '_, E, C> {
    const WORDS: usize = LIVE_WORDS;
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let (waiting, mut next, mut kept) = (take(&mut self.waiting), 0, 0);
        while next < waiting.len() {
            if let Some(group) = waiting.get(next..next + L::COUNT)
                && self.fills_lanes(group)
            {
                self.run_group(lanes, array!(|lane| usize::from(group[lane % L::COUNT])));
                next += L::COUNT;
            } else {
                waiting[kept] = waiting[next];
                (next, kept) = (next + 1, kept + 1);
            }
        }
        self.waiting = &mut waiting[..kept];
    }
}

impl<E: Edition, C: Rocca> Groups<'_, '_, E, C> {
    /// Whether the packets are alike enough. Otherwise the longest does better in a narrower group.
    #[inline(always)]
    fn fills_lanes(&self, group: &[u8]) -> bool {
        let len = |index: u8| self.part.data(&self.packets[usize::from(index)]).len();
        let (longest, shortest) = (len(group[0]), len(group[group.len() - 1]));
        longest <= shortest + (MAX_RAGGED - 32).max(longest / group.len())
    }

    #[cfg_attr(optimized, inline(always))]
    fn run_group<L: Lanes>(&mut self, lanes: L, group: [usize; MAX_LANES]) {
        let packets = &mut *self.packets;
        let mut state = if self.part == Part::Message {
            State::<E, L>::load(
                lanes,
                #[inline(always)]
                |lane, i| self.states[group[lane]][i],
            )
        } else {
            let key = lanes.gather2(
                #[inline(always)]
                |lane| packets[group[lane]].cipher.keyed().key,
            );
            let nonce = lanes.gather(
                #[inline(always)]
                |lane| read_block(&packets[group[lane]].nonce),
            );
            State::initialize(lanes, key, nonce)
        };

        let mut stopped_at = None;
        if self.part != Part::Message {
            stopped_at = lockstep::absorb(&mut state, array!(|lane| packets[group[lane]].ad));
        }
        if self.part != Part::AssociatedData {
            debug_assert!(stopped_at.is_none(), "ragged associated data is a part of its own");
            let mut buffers = array!(|lane| match lane < L::COUNT {
                true => take(&mut packets[group[lane]].buffer),
                false => &mut [],
            });
            stopped_at = lockstep::crypt(&mut state, self.mode, &mut buffers);
            unroll!(MAX_LANES, |lane| if lane < L::COUNT { packets[group[lane]].buffer = take(&mut buffers[lane]) });
            if stopped_at.is_none() {
                return self.finalize(state, group);
            }
        }

        let mut states = [[[0; 16]; 8]; MAX_LANES];
        state.save(
            #[inline(always)]
            |lane, i, block| states[lane][i] = block,
        );
        self.leave_lanes(&group[..L::COUNT], stopped_at, &mut states);
    }

    #[cfg_attr(optimized, inline(always))]
    fn finalize<L: Lanes>(&mut self, state: State<E, L>, group: [usize; MAX_LANES]) {
        let ad_lengths = state.lanes.gather(
            #[inline(always)]
            |lane| length_block(self.packets[group[lane]].ad.len() as u64),
        );
        let message_lengths = state.lanes.gather(
            #[inline(always)]
            |lane| length_block(self.packets[group[lane]].buffer.len() as u64),
        );
        Word::scatter2(
            state.finalize([ad_lengths, message_lengths]),
            #[inline(always)]
            |lane, tag| self.packets[group[lane]].write_or_check_tag(self.mode, &tag),
        );
    }

    /// Ends the part of each packet by itself, if the lanes stopped early; and keeps its state, if
    /// another part follows.
    #[inline(never)]
    fn leave_lanes(
        &mut self,
        group: &[usize],
        stopped_at: Option<usize>,
        states: &mut [StateWords<Block>],
    ) {
        for (&index, state) in group.iter().zip(states) {
            if let Some(done) = stopped_at {
                single::rest(self.mode, self.part, &mut self.packets[index], done, state);
            }
            if self.part == Part::AssociatedData {
                self.states[index] = *state;
            }
        }
    }
}
