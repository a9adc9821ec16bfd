//! A state on a single lane, fed from memory.

use crate::definition::Edition;
use crate::state::{Mode, State, length_block};
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Bytes32, OneLane, SideBySide, read_block, read_short, short_mask, write_short,
};

impl<E: Edition, L: OneLane> State<E, L> {
    #[inline(always)]
    pub(crate) fn start(lanes: L, key: &Bytes32, nonce: &[u8]) -> Self {
        Self::initialize(lanes, lanes.splat2(key), lanes.splat(&read_block(nonce)))
    }

    /// Absorbs associated data, padding its last block.
    #[inline(always)]
    pub(crate) fn absorb(&mut self, data: &[u8]) {
        let (blocks, rest) = data.as_chunks();
        for block in blocks {
            self.step(Mode::Absorb, self.lanes.splat2(block));
        }
        if !rest.is_empty() {
            self.step(Mode::Absorb, self.lanes.splat2(&read_short(rest)));
        }
    }

    /// Encrypts or decrypts a message, padding its last block.
    #[inline(always)]
    pub(crate) fn crypt(&mut self, mode: Mode, buffer: InOutBuf<'_, '_, u8>) {
        let whole = buffer.len() / 32 * 32;
        let (blocks, mut rest) = buffer.split_at(whole);
        self.crypt_blocks(mode, SideBySide::one(blocks));
        if !rest.is_empty() {
            let x = self.lanes.splat2(&read_short(rest.get_in()));
            let y = self.short_step(mode, x, self.lanes.splat2(&short_mask(rest.len())));
            write_short(&self.lanes.store2(y), rest.get_out());
        }
    }

    /// The tag, given the two lengths in bytes.
    #[inline(always)]
    pub(crate) fn tag_bytes(self, ad_len: u64, message_len: u64) -> Bytes32 {
        let lanes = self.lanes;
        let lengths = [lanes.splat(&length_block(ad_len)), lanes.splat(&length_block(message_len))];
        lanes.store2(self.finalize(lengths))
    }
}
