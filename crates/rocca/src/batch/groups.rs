//! Taking packets of like lengths from their keys to their tags, one in each lane.

use super::lockstep::{self, MAX_LANES, Scratch};
use super::tail::Tail;
use crate::definition::Edition;
use crate::key::Rocca;
use crate::state::{Mode, State, length_block};
use aead_batch::__internal::{Direction, fills_lanes, parts, parts_mut};
use aead_batch::Packet;
use aes_round::__internal::{
    Batch, Kernel, Lanes, Parallelism, Waiting, Word, descend, read_block,
};
use aes_round::{array, unroll};
use core::marker::PhantomData;
use core::mem::take;

/// A state and a chunk.
pub(crate) const LIVE_WORDS: usize = 10;

pub(super) struct Groups<'a, 'p, E, C: Rocca> {
    pub(super) direction: Direction,
    pub(super) packets: &'a mut [Packet<'p, C>],
    pub(super) waiting: &'a mut Waiting,
    pub(super) edition: PhantomData<E>,
}

impl<E: Edition, C: Rocca> Kernel for Groups<'_, '_, E, C> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) {
        descend(lanes, &mut self);
    }
}

impl<E: Edition, C: Rocca> Batch for Groups<'_, '_, E, C> {
    const WORDS: usize = LIVE_WORDS;
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let memory = &mut (None, [const { Tail::EMPTY }; MAX_LANES]);
        while let Some(group) = self.waiting.take_group(
            L::COUNT,
            #[inline(always)]
            |group| fills_lanes(self.packets, group),
        ) {
            let group = array!(|lane| usize::from(group[lane % L::COUNT]));
            run_group::<E, C, L>(lanes, self.direction, self.packets, group, memory);
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn run_group<E: Edition, C: Rocca, L: Lanes>(
    lanes: L,
    direction: Direction,
    packets: &mut [Packet<'_, C>],
    group: [usize; MAX_LANES],
    (scratch, tails): &mut (Scratch, [Tail; MAX_LANES]),
) {
    let mut has_tails = false;
    unroll!(MAX_LANES, |lane| has_tails |=
        !parts(&packets[group[lane]]).buffer.len().is_multiple_of(32));
    unroll!(MAX_LANES, |lane| if lane < L::COUNT && has_tails {
        tails[lane] = Tail::of(parts(&packets[group[lane]]).buffer);
    });
    let key = lanes.gather2(
        #[inline(always)]
        |lane| parts(&packets[group[lane]]).cipher.keyed().key,
    );
    let nonce = lanes.gather(
        #[inline(always)]
        |lane| read_block(&parts(&packets[group[lane]]).nonce),
    );
    let mut state = State::<E, L>::initialize(lanes, key, nonce);
    lockstep::absorb(&mut state, array!(|lane| parts(&packets[group[lane]]).ad));

    let mut buffers = array!(|lane| match lane < L::COUNT {
        true => take(&mut parts_mut(&mut packets[group[lane]]).buffer),
        false => &mut [],
    });
    // With a copy for each direction, ragged batches gain 4%.
    if const { !L::TUNING.unroll_rounds } {
        lockstep::crypt(&mut state, direction.into(), &mut buffers, scratch, tails);
    } else if direction == Direction::Decrypt {
        lockstep::crypt(&mut state, Mode::Decrypt, &mut buffers, scratch, tails);
    } else {
        lockstep::crypt(&mut state, Mode::Encrypt, &mut buffers, scratch, tails);
    }
    unroll!(MAX_LANES, |lane| if lane < L::COUNT {
        parts_mut(&mut packets[group[lane]]).buffer = take(&mut buffers[lane]);
    });

    let ad_lengths = lanes.gather(
        #[inline(always)]
        |lane| length_block(parts(&packets[group[lane]]).ad.len() as u64),
    );
    let message_lengths = lanes.gather(
        #[inline(always)]
        |lane| length_block(parts(&packets[group[lane]]).buffer.len() as u64),
    );
    let tags = state.finalize([ad_lengths, message_lengths]);
    unroll!(MAX_LANES, |lane| if lane < L::COUNT && has_tails {
        tails[lane].write(parts_mut(&mut packets[group[lane]]).buffer);
    });
    Word::scatter2(
        tags,
        #[inline(always)]
        |lane, tag| parts_mut(&mut packets[group[lane]]).write_or_check_tag(direction, &tag),
    );
}
