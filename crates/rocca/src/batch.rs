//! Batches, with one packet in each lane from its key to its tag.

mod groups;
mod lockstep;
mod realigned;
mod segments;
mod tail;

pub(crate) use groups::LIVE_WORDS;

use crate::definition::Edition;
use crate::key::Rocca;
use aead_batch::__internal::{Direction, longest_first, parts};
use aead_batch::Packet;
use core::marker::PhantomData;
use groups::Groups;
use segments::Segments;

/// Does the packets that have others of like length. There must be at least one packet.
#[inline(always)]
pub(crate) fn run<E: Edition, C: Rocca>(direction: Direction, packets: &mut [Packet<'_, C>]) {
    // The CPU overlaps a few short packets by itself.
    let is_long =
        |packet: &&Packet<'_, C>| parts(packet).buffer.len() + parts(packet).ad.len() > 128;
    let cipher = parts(&packets[0]).cipher;
    if cipher.packet_lanes() > 1
        && (packets.len() > 3 || packets.iter().filter(is_long).count() > 1)
    {
        let (backend, waiting) =
            (cipher.keyed().backend.for_items(packets.len()), &mut longest_first(packets));
        backend.run(Groups::<E, C> { direction, packets, waiting, edition: PhantomData });
    }
}

/// Does the segments that fill the lanes. There must be at least one.
#[inline(always)]
pub(crate) fn encrypt_segments<E: Edition, C: Rocca>(
    packets: &mut [Packet<'_, C>],
    plaintext: &[u8],
) {
    let backend = parts(&packets[0]).cipher.keyed().backend;
    backend.run(Segments::<E, C> { packets, plaintext, edition: PhantomData });
}
