//! What a cipher gives to the batches.

use crate::packet::{Direction, Packet, Parts};
use aead::{AeadCore, Tag};

/// The hidden half of [`AeadBatch`](crate::AeadBatch).
pub trait Sealed: AeadCore + Sized {
    /// The most associated data, in bytes. No slice reaches a limit on messages.
    const AD_MAX: u64;

    /// How many long packets the cipher takes at once, on its backend.
    fn packet_lanes(&self) -> usize;

    /// Encrypts or decrypts one packet by itself, and returns the tag that it computes.
    fn run_single(direction: Direction, packet: &mut Parts<'_, Self>) -> Tag<Self>;

    /// Does and ends those of at most a window of packets that gain from lanes, and leaves the rest.
    fn run_in_lanes(direction: Direction, packets: &mut [Packet<'_, Self>]);

    /// Encrypts consecutive parts of `plaintext` into the buffers of those packets that gain from
    /// lanes, and ends them. All have one key, the same associated data, and one length that is a
    /// multiple of 32.
    #[inline]
    fn encrypt_segments(_packets: &mut [Packet<'_, Self>], _plaintext: &[u8]) {}

    /// Calls [`schedule`](crate::schedule::schedule). It is not generic, so that each cipher decides
    /// where its kernels are compiled.
    fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self>]);
}
