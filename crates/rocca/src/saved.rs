//! A state in memory, and the kernel that takes it one stage further.

use crate::definition::{Edition, StateWords};
use crate::state::{Mode, State};
use aead::inout::InOutBuf;
use aes_round::__internal::SideBySide;
use aes_round::__internal::{Backend, Bytes16, Bytes32, Kernel, Lanes, OneLane, wipe};
use aes_round::{array, unroll};
use core::marker::PhantomData;

/// The state, in memory.
#[repr(C)]
#[allow(missing_debug_implementations, reason = "users cannot name it")]
pub struct Saved {
    pub(crate) words: StateWords<Bytes16>,
    pub(crate) backend: Backend,
}

/// What to do with a saved state. A short last block is padded; the keystream takes whole blocks.
#[allow(missing_debug_implementations, reason = "users cannot name it")]
pub enum Job<'a> {
    Start { key: &'a Bytes32, nonce: &'a [u8] },
    Absorb(&'a [u8]),
    Crypt(Mode, InOutBuf<'a, 'a, u8>),
    Tag { ad_len: u64, message_len: u64 },
}

impl Saved {
    /// Does `job`. Returns the tag after [`Job::Tag`], and otherwise the next `Out`.
    #[inline]
    pub(crate) fn resume<E: Edition>(&mut self, job: &mut Job<'_>) -> Bytes32 {
        self.backend.run(Resume::<E> { words: &mut self.words, job, edition: PhantomData })
    }
}

impl Drop for Saved {
    #[inline]
    fn drop(&mut self) {
        wipe(self.words.as_flattened_mut());
    }
}

struct Resume<'a, 'j, E> {
    words: &'a mut StateWords<Bytes16>,
    job: &'a mut Job<'j>,
    edition: PhantomData<E>,
}

impl<E: Edition> Kernel for Resume<'_, '_, E> {
    type Output = Bytes32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bytes32 {
        let lanes = lanes.one();
        let mut state = State::<E, _>::from_words(lanes, array!(|i| lanes.splat(&self.words[i])));
        match self.job {
            Job::Start { key, nonce } => state = State::start(lanes, key, nonce),
            Job::Absorb(data) => state.absorb(data),
            Job::Crypt(Mode::Keystream, buffer) => {
                state.run_blocks(Mode::Keystream, &mut SideBySide::one(buffer.reborrow()))
            }
            Job::Crypt(mode, buffer) => state.crypt(*mode, buffer.reborrow()),
            Job::Tag { ad_len, message_len } => return state.tag_bytes(*ad_len, *message_len),
        }
        unroll!(E::WORDS, |i| self.words[i] = lanes.store(state.words[i]));
        lanes.store2(state.out([lanes.zero(), lanes.zero()]))
    }
}
