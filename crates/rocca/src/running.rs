//! A message that is in progress between calls.

use crate::edition::{Edition, StateWords};
use crate::state::{Mode, State};
use crate::types::Sealed;
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Backend, Block, Chunk, Kernel, Lanes, OneLane, read_short, write_short,
};
use core::marker::PhantomData;

/// The state, in memory.
#[repr(C)]
#[allow(missing_debug_implementations, reason = "users cannot name it")]
pub struct Saved {
    pub(crate) words: StateWords<Block>,
    pub(crate) backend: Backend,
}

/// What to do with a saved state. A short last chunk is padded.
#[allow(missing_debug_implementations, reason = "users cannot name it")]
pub enum Job<'a> {
    Start { key: &'a Chunk, nonce: &'a [u8] },
    Absorb(&'a [u8]),
    Crypt(Mode, InOutBuf<'a, 'a, u8>),
    Finish { ad_len: u64, message_len: u64 },
}

impl Saved {
    /// Does `job`. Returns the tag after [`Job::Finish`], and otherwise the next `Out`.
    #[inline]
    pub(crate) fn resume<E: Edition>(&mut self, job: &mut Job<'_>) -> Chunk {
        self.backend.run(Resume::<E> { words: &mut self.words, job, edition: PhantomData })
    }
}

impl Drop for Saved {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        zeroize::Zeroize::zeroize(&mut self.words);
    }
}

struct Resume<'a, 'j, E> {
    words: &'a mut StateWords<Block>,
    job: &'a mut Job<'j>,
    edition: PhantomData<E>,
}

impl<E: Edition> Kernel for Resume<'_, '_, E> {
    type Output = Chunk;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(self, lanes: L) -> Chunk {
        let lanes = lanes.one();
        let mut state = State::<E, _>::load(lanes, self.words);
        match self.job {
            Job::Start { key, nonce } => state = State::start(lanes, key, nonce),
            Job::Absorb(data) => state.absorb(data),
            Job::Crypt(Mode::Keystream, buffer) => {
                state.crypt_in(Mode::Keystream, buffer.reborrow())
            }
            Job::Crypt(mode, buffer) => state.crypt(*mode, buffer.reborrow()),
            Job::Finish { ad_len, message_len } => return state.finish(*ad_len, *message_len),
        }
        state.save(self.words);
        lanes.store2(state.out([lanes.zero(); 2]))
    }
}

/// A saved state that takes pieces of any length.
///
/// The bytes of a partial chunk are answered at once from `out`, and absorbed when it is whole.
/// Aligned words make it cheaper to move, which an encryptor does three times.
#[repr(C, align(16))]
pub(crate) struct Running<C> {
    out: Chunk,
    partial: Chunk,
    pub(crate) saved: Saved,
    filled: usize,
    cipher: PhantomData<fn() -> C>,
}

impl<C: Sealed> Running<C> {
    #[inline]
    pub(crate) fn start(cipher: &C, nonce: &[u8]) -> Self {
        let keyed = cipher.keyed();
        let saved = Saved { words: [[0; 16]; 8], backend: keyed.backend };
        let mut running =
            Self { saved, out: [0; 32], partial: [0; 32], filled: 0, cipher: PhantomData };
        running.out = C::resume(&mut running.saved, &mut Job::Start { key: &keyed.key, nonce });
        running
    }

    pub(crate) fn absorb(&mut self, data: &[u8]) {
        let (head, rest) = data.split_at(self.missing().min(data.len()));
        let (whole, tail) = rest.split_at(rest.len() / 32 * 32);
        self.push(head);
        if !whole.is_empty() {
            self.out = C::resume(&mut self.saved, &mut Job::Absorb(whole));
        }
        self.push(tail);
    }

    pub(crate) fn crypt(&mut self, mode: Mode, buffer: InOutBuf<'_, '_, u8>) {
        let head_len = self.missing().min(buffer.len());
        let (head, rest) = buffer.split_at(head_len);
        let whole_len = rest.len() / 32 * 32;
        let (mut whole, tail) = rest.split_at(whole_len);
        self.crypt_bytes(mode, head);
        if !whole.is_empty() {
            self.out = C::resume(&mut self.saved, &mut Job::Crypt(mode, whole.reborrow()));
        }
        self.crypt_bytes(mode, tail);
    }

    /// Pads and absorbs the partial chunk, if there is one.
    pub(crate) fn flush(&mut self) {
        if self.filled > 0 {
            self.out = C::resume(&mut self.saved, &mut Job::Absorb(&self.partial[..self.filled]));
            self.filled = 0;
        }
    }

    fn crypt_bytes(&mut self, mode: Mode, bytes: InOutBuf<'_, '_, u8>) {
        for mut byte in bytes {
            let x = *byte.get_in();
            let y = x ^ self.out[self.filled];
            *byte.get_out() = y;
            self.push(&[mode.absorbed(x, y, 0)]);
        }
    }

    /// Adds bytes that fit the partial chunk.
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        write_short(&read_short(bytes), &mut self.partial[self.filled..][..bytes.len()]);
        self.filled += bytes.len();
        if self.filled == 32 {
            self.flush();
        }
    }

    /// Bytes to the next chunk boundary.
    fn missing(&self) -> usize {
        (32 - self.filled) % 32
    }
}

impl<C> Drop for Running<C> {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        for chunk in [&mut self.out, &mut self.partial] {
            zeroize::Zeroize::zeroize(chunk);
        }
    }
}
