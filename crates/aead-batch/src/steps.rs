//! The interface between a cipher and the batches: the cipher's steps, and their costs.

use crate::blocks::Blocks;
use crate::packet::Direction;
use aes_round::__internal::{Backend, Bytes32, Lanes};

/// The state of a cipher with one message in each lane, and blocks of `W` words.
///
/// A [serial](Costs::is_serial) cipher gets the associated data before the message, and any other cipher after
/// it. `lengths` has the length in bytes of each lane's associated data or message. A short block is the
/// remainder after the whole blocks, padded with zeros.
pub trait Steps<L: Lanes, const W: usize>: Copy {
    /// The key and the nonce are padded with zeros.
    fn start(lanes: L, key: [L::Word; 2], nonce: L::Word) -> Self;
    /// Takes a whole block of associated data.
    fn absorb(&mut self, x: [L::Word; W]);
    /// Takes its short last block.
    fn absorb_short(&mut self, x: [L::Word; W], lengths: &[usize]);
    /// Encrypts or decrypts whole blocks.
    fn crypt(&mut self, direction: Direction, blocks: impl Blocks<L, W>);
    /// Encrypts or decrypts the short last block.
    fn crypt_short(
        &mut self,
        direction: Direction,
        x: [L::Word; W],
        lengths: &[usize],
    ) -> [L::Word; W];
    /// Ends a message that comes before its associated data.
    #[inline(always)]
    fn end_message(&mut self) {}
    /// The tag, padded with zeros, given the `lengths` of the associated data and of the messages.
    fn tag(self, lengths: [&[usize]; 2]) -> [L::Word; 2];

    /// [`tag`](Self::tag), and the [`start`](Self::start) of the next group. A cipher may interleave
    /// the two, which do not depend on each other.
    #[inline(always)]
    fn tag_and_start(
        self,
        lengths: [&[usize]; 2],
        lanes: L,
        (key, nonce): ([L::Word; 2], L::Word),
    ) -> ([L::Word; 2], Self) {
        (self.tag(lengths), Self::start(lanes, key, nonce))
    }

    /// Undoes the steps since `before`, in the lanes where `busy` is zero.
    fn restore_idle(&mut self, before: &Self, busy: L::Word);
}

/// How the packets of the cipher `C` go through the lanes.
pub trait Lockstep<C, const W: usize> {
    /// Its state.
    type State<L: Lanes>: Steps<L, W>;
    /// What its steps cost.
    const COSTS: Costs;

    /// The key of `cipher`, padded with zeros, and the backend that it computes on.
    fn key_and_backend(cipher: &C) -> (Bytes32, Backend);
}

/// What decides whether packets share the lanes. Costs are in bytes: 100 means the time to encrypt 100 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// How many words a step keeps in registers.
    pub live_words: usize,
    /// The time of the steps that start and end a packet.
    pub fixed: u64,
    /// How much of that a packet saves by sharing them.
    pub saved: u64,
    /// Whether each block depends on the previous one, in a step so short that length checks would slow it down.
    /// Otherwise the blocks of one long packet can fill the lanes by themselves.
    pub is_serial: bool,
}
