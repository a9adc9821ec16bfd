//! The segments of a stream, encrypted straight from the caller's memory.
//!
//! A copy into the stream's buffer would take two thirds as long as the cipher, which hides the same
//! loads behind its rounds. Segments are equally long, so no lane idles.

use super::LIVE_WORDS;
use super::lockstep::{self, MAX_LANES};
use crate::chunks::Chunks;
use crate::definition::Edition;
use crate::key::Rocca;
use crate::state::{Mode, State, length_block};
use aead_batch::__internal::{Direction, parts, parts_mut};
use aead_batch::Packet;
use aes_round::__internal::{Batch, Chunk, Kernel, Lanes, Parallelism, Word, read_block, top_rung};
use aes_round::{array, unroll};
use core::marker::PhantomData;
use core::mem::take;

/// The kernel of [`Sealed::encrypt_segments`](aead_batch::__internal::Sealed::encrypt_segments).
pub(super) struct Segments<'a, 'p, E, C: Rocca> {
    pub(super) packets: &'a mut [Packet<'p, C>],
    pub(super) plaintext: &'a [u8],
    pub(super) edition: PhantomData<E>,
}

impl<E: Edition, C: Rocca> Kernel for Segments<'_, '_, E, C> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) {
        top_rung(lanes, &mut self);
    }
}

impl<E: Edition, C: Rocca> Batch for Segments<'_, '_, E, C> {
    const WORDS: usize = LIVE_WORDS;
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let first = parts(&self.packets[0]);
        let (key, ad, len) = (&first.cipher.keyed().key, first.ad, first.buffer.len());
        let plaintexts = self.plaintext.chunks_exact(L::COUNT * len);
        for (group, plaintext) in self.packets.chunks_exact_mut(L::COUNT).zip(plaintexts) {
            let nonce = lanes.gather(
                #[inline(always)]
                |lane| read_block(&parts(&group[lane]).nonce),
            );
            let mut state = State::<E, L>::initialize(lanes, lanes.splat2(key), nonce);
            lockstep::absorb(&mut state, [ad; MAX_LANES]);

            let mut outputs =
                group.iter_mut().map(|packet| parts_mut(packet).buffer.as_chunks_mut().0);
            let from = array!(|lane| plaintext[lane % L::COUNT * len..].as_chunks().0);
            let to = array!(|_| outputs.next().unwrap_or_default());
            state.run_chunks(Mode::Encrypt, Chunks::<L>::skip(Apart { from, to }, 0));

            let lengths = [length_block(ad.len() as u64), length_block(len as u64)];
            Word::scatter2(
                state.finalize(array!(|i| lanes.splat(&lengths[i]))),
                #[inline(always)]
                |lane, tag| {
                    parts_mut(&mut group[lane]).write_or_check_tag(Direction::Encrypt, &tag)
                },
            );
        }
    }
}

/// Chunks that are loaded from one place and stored to another.
struct Apart<'a> {
    from: [&'a [Chunk]; MAX_LANES],
    to: [&'a mut [Chunk]; MAX_LANES],
}

impl<L: Lanes> Chunks<L> for Apart<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.to[0].len()
    }

    #[cfg_attr(optimized, inline(always))]
    fn skip(mut self, count: usize) -> Self {
        // Cutting every lane to one length spares the loop its bounds checks.
        let len = self.to[0].len();
        unroll!(MAX_LANES, |lane| if lane < L::COUNT {
            self.from[lane] = &self.from[lane][count..len];
            self.to[lane] = &mut take(&mut self.to[lane])[count..len];
        });
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(&self, lanes: L, index: usize) -> [L::Word; 2] {
        lanes.gather2(
            #[inline(always)]
            |lane| self.from[lane][index],
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(&mut self, _: L, index: usize, words: [L::Word; 2]) {
        Word::scatter2(
            words,
            #[inline(always)]
            |lane, chunk| self.to[lane][index] = chunk,
        );
    }
}
