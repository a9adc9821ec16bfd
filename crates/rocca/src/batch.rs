//! Batches: checks the packets, sorts them so that like lengths meet, and hands them to the lanes.

mod lockstep;

use crate::Rocca;
use crate::edition::Edition;
use crate::packet::{Packet, Status};
use crate::state::Mode;
use aead::Error;
use aes_round::__internal::{Chunk, WINDOW, longest_first, tags_match};
use core::marker::PhantomData;
use core::mem::take;
use lockstep::{Cursor, Group, HasLanes, MAX_LANES};

#[inline(always)]
pub(crate) fn run<E: Edition, C: Rocca>(
    mode: Mode,
    packets: &mut [Packet<'_, C>],
) -> Result<(), Error> {
    if packets.iter().any(|packet| packet.status != Status::Fresh || !E::allows(packet.ad)) {
        return Err(Error);
    }
    // The CPU overlaps a few short packets by itself.
    let worth_lanes = packets.len() > 3
        || packets.iter().filter(|packet| packet.buffer.len() + packet.ad.len() > 128).count() > 1;
    if worth_lanes && packets[0].cipher.keyed().backend.run(HasLanes) {
        packets.chunks_mut(WINDOW).for_each(|packets| window::<E, C>(mode, packets));
    } else {
        packets.iter_mut().for_each(|packet| alone::<E, C>(mode, packet));
    }
    let forged =
        mode == Mode::Decrypt && packets.iter().any(|packet| packet.status == Status::Forged);
    if forged { Err(Error) } else { Ok(()) }
}

fn window<E: Edition, C: Rocca>(mode: Mode, packets: &mut [Packet<'_, C>]) {
    // No length is near overflow, so this needs none of the care of `div_ceil`.
    let steps = |bytes: &[u8]| (bytes.len() + 31) >> 5;
    let cost = |i: usize| 4 * steps(packets[i].buffer) + steps(packets[i].ad).min(3);
    let order = longest_first(packets.len(), cost);
    let backend = packets[0].cipher.keyed().backend;
    let mut cursors: [_; MAX_LANES] = core::array::from_fn(|_| Cursor::empty());
    for order in order[..packets.len()].chunks(MAX_LANES) {
        for (cursor, &index) in cursors.iter_mut().zip(order) {
            let packet = &mut packets[usize::from(index)];
            (cursor.key, cursor.ad) = (&packet.cipher.keyed().key, packet.ad);
            cursor.nonce[..packet.nonce.len()].copy_from_slice(&packet.nonce);
            cursor.buffer = take(&mut packet.buffer);
        }
        let group = &mut cursors[..order.len()];
        let done = backend.run(Group::<E> { cursors: group, mode, backend, edition: PhantomData });
        for (lane, (cursor, &index)) in cursors.iter_mut().zip(order).enumerate() {
            let packet = &mut packets[usize::from(index)];
            packet.buffer = take(&mut cursor.buffer);
            if lane < done {
                conclude::<E, C>(mode, packet, &cursor.tag)
            } else {
                alone::<E, C>(mode, packet)
            }
        }
    }
}

#[inline(always)]
fn alone<E: Edition, C: Rocca>(mode: Mode, packet: &mut Packet<'_, C>) {
    let (context, buffer) = packet.parts();
    let tag = context.pass::<E>(mode, &mut buffer.into());
    conclude::<E, C>(mode, packet, &tag);
}

/// Writes the tag, or checks it.
#[inline(always)]
fn conclude<E: Edition, C: Rocca>(mode: Mode, packet: &mut Packet<'_, C>, tag: &Chunk) {
    let tag = &tag[..packet.tag.len()];
    packet.status = if mode == Mode::Encrypt {
        packet.tag.copy_from_slice(tag);
        Status::Encrypted
    } else if tags_match(tag, packet.tag) {
        Status::Authentic
    } else {
        let (context, plaintext) = packet.parts();
        context.restore::<E>(plaintext);
        Status::Forged
    };
}
