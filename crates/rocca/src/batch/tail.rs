//! The short last chunk of a message, moved with no branch on its length.
//!
//! Lengths in a batch are often random, and each mispredicted branch would hold up every lane. So
//! the last 32 bytes of the message are copied whole, and the short chunk is a window of the copy.
//! Each copy comes many rounds before its use, since a load that straddles stores waits for them.

use aes_round::__internal::{Chunk, read_short, write_short};

/// The end of a message, then zeros.
pub(super) struct Tail([Chunk; 2]);

impl Tail {
    pub(super) const EMPTY: Self = Self([[0; 32]; 2]);

    /// Must come before the whole chunks are rewritten.
    #[inline(always)]
    pub(super) fn of(message: &[u8]) -> Self {
        match message.last_chunk() {
            Some(last) => Self([*last, [0; 32]]),
            None => Self([read_short(message), [0; 32]]),
        }
    }

    /// The short chunk, padded with zeros. `len` is that of the whole message.
    #[inline(always)]
    pub(super) fn read(&self, len: usize) -> Chunk {
        self.0.as_flattened()[Self::start(len)..].as_chunks().0[0]
    }

    /// Takes a new short chunk for `message`, whose whole chunks must be final.
    #[inline(always)]
    pub(super) fn replace(&mut self, message: &[u8], chunk: Chunk) {
        if let Some(last_whole) = message.as_chunks().0.last() {
            self.0[0] = *last_whole;
        }
        self.0[1] = chunk;
    }

    /// Writes the chunk from [`replace`](Self::replace) to the end of `message`.
    #[inline(always)]
    pub(super) fn write(&self, message: &mut [u8]) {
        let short_len = message.len() % 32;
        match message.last_chunk_mut::<32>() {
            Some(last) => *last = self.0.as_flattened()[short_len..].as_chunks().0[0],
            None => write_short(&self.0[1], message),
        }
    }

    #[inline(always)]
    fn start(len: usize) -> usize {
        if len < 32 { 0 } else { 32 - len % 32 }
    }
}
