//! A state on a single lane, fed from memory.

use super::{Mode, State, length_block};
use crate::edition::{Edition, StateWords};
use aead::consts::U32;
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Block, Chunk, OneLane, read_block, read_short, short_mask, write_short,
};
use aes_round::unroll;

impl<E: Edition, L: OneLane> State<E, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start(lanes: L, key: &Chunk, nonce: &[u8]) -> Self {
        Self::initialize(lanes, lanes.splat2(key), lanes.splat(&read_block(nonce)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn load(lanes: L, blocks: &StateWords<Block>) -> Self {
        let mut state = Self::from_words(lanes, [lanes.zero(); 8]);
        for i in 0..E::WORDS {
            state.words[i] = lanes.splat(&blocks[i]);
        }
        state
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn save(&self, blocks: &mut StateWords<Block>) {
        for i in 0..E::WORDS {
            blocks[i] = self.lanes.store(self.words[i]);
        }
    }

    /// Absorbs associated data, padding its last chunk.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn absorb(&mut self, data: &[u8]) {
        let (chunks, rest) = data.as_chunks();
        for chunk in chunks {
            self.step(Mode::Absorb, self.lanes.splat2(chunk));
        }
        if !rest.is_empty() {
            self.step(Mode::Absorb, self.lanes.splat2(&read_short(rest)));
        }
    }

    /// Encrypts or decrypts a message, padding its last chunk.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn crypt(&mut self, mode: Mode, buffer: InOutBuf<'_, '_, u8>) {
        // Hardware gets a loop for each direction; the portable code saves flash with one.
        match mode {
            _ if L::BITSLICED => self.crypt_in(mode, buffer),
            Mode::Decrypt => self.crypt_in(Mode::Decrypt, buffer),
            _ => self.crypt_in(Mode::Encrypt, buffer),
        }
    }

    /// The same, for a `mode` that the caller knows at compile time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn crypt_in(&mut self, mode: Mode, buffer: InOutBuf<'_, '_, u8>) {
        let lanes = self.lanes;
        let (mut chunks, mut rest) = buffer.into_chunks::<U32>();
        while !L::BITSLICED && chunks.len() >= UNROLL {
            let mut group;
            (group, chunks) = chunks.split_at(UNROLL);
            unroll!(lanes, UNROLL, |i| {
                let mut chunk = group.get(i);
                let y = self.step(mode, lanes.splat2(&chunk.get_in().0));
                chunk.get_out().0 = lanes.store2(y);
            });
        }
        for mut chunk in chunks {
            let y = self.step(mode, lanes.splat2(&chunk.get_in().0));
            chunk.get_out().0 = lanes.store2(y);
        }
        if !rest.is_empty() {
            let x = lanes.splat2(&read_short(rest.get_in()));
            let y = self.short_step(mode, x, lanes.splat2(&short_mask(rest.len())));
            write_short(&lanes.store2(y), rest.get_out());
        }
    }

    /// The tag, given the two lengths in bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(self, ad_len: u64, message_len: u64) -> Chunk {
        let lanes = self.lanes;
        let lengths = [lanes.splat(&length_block(ad_len)), lanes.splat(&length_block(message_len))];
        lanes.store2(self.finalize(lengths))
    }
}

/// Steps in one turn of the main loop. They let the words return to their registers with no move.
const UNROLL: usize = 4;
