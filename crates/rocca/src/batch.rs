//! Batches: checks the packets, and decides which of them go into lanes, and in what order.

mod groups;
mod lockstep;
mod tail;

use crate::definition::Edition;
use crate::key::Rocca;
use crate::packet::{Packet, Status};
use crate::state::Mode;
use aead::Error;
use aes_round::__internal::{WINDOW, Waiting};
use core::marker::PhantomData;
use groups::{Groups, LIVE_WORDS};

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
    if worth_lanes && packets[0].cipher.keyed().backend.tuning().group_lanes(LIVE_WORDS) > 1 {
        packets.chunks_mut(WINDOW).for_each(|packets| window::<E, C>(mode, packets));
    } else {
        packets.iter_mut().for_each(|packet| on_one_lane(mode, packet));
    }

    let mut verdict = Ok(());
    if mode == Mode::Decrypt {
        for packet in packets.iter_mut().filter(|packet| packet.status == Status::Forged) {
            // Encrypting the plaintext of a forgery gives its ciphertext back.
            let (context, plaintext) = packet.parts();
            C::pass(&context, Mode::Encrypt, &mut plaintext.into());
            verdict = Err(Error);
        }
    }
    verdict
}

fn window<E: Edition, C: Rocca>(mode: Mode, packets: &mut [Packet<'_, C>]) {
    // One order cannot suit both the associated data and the messages, so it follows the longer.
    let excess = |packet: &Packet<'_, C>| packet.ad.len() as i64 - packet.buffer.len() as i64;
    let by_ad = packets.iter().map(excess).fold(0, i64::wrapping_add) > 0;
    let waiting = &mut Waiting::longest_first(packets.len(), |i| {
        (if by_ad { packets[i].ad.len() } else { packets[i].buffer.len() }) / 32
    });
    let backend = packets[0].cipher.keyed().backend.for_items(packets.len());
    backend.run(Groups::<E, C> { mode, packets, waiting, edition: PhantomData });
    for &index in waiting.rest() {
        on_one_lane(mode, &mut packets[usize::from(index)]);
    }
}

#[inline(always)]
fn on_one_lane<C: Rocca>(mode: Mode, packet: &mut Packet<'_, C>) {
    let (context, buffer) = packet.parts();
    let tag = C::pass(&context, mode, &mut buffer.into());
    packet.write_or_check_tag(mode, &tag);
}
