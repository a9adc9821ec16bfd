//! Batches: checks the packets, and decides which of them go into lanes, and in what order.

mod groups;
mod lockstep;
mod single;

use crate::definition::{Edition, StateWords};
use crate::key::Rocca;
use crate::packet::{Packet, Status};
use crate::state::Mode;
use aead::Error;
use aes_round::__internal::{Block, WINDOW, longest_first};
use core::marker::PhantomData;
use groups::{Groups, LIVE_WORDS};
use lockstep::MAX_RAGGED;
use single::Part;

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
        packets.iter_mut().for_each(|packet| single::whole(mode, packet));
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
    let (shortest, longest) = packets.iter().fold((usize::MAX, 0), |(low, high), packet| {
        (packet.ad.len().min(low), packet.ad.len().max(high))
    });
    if longest <= shortest.saturating_add(MAX_RAGGED - 32) {
        part::<E, C>(mode, Part::Whole, packets, &mut []);
    } else {
        in_two_parts::<E, C>(mode, packets);
    }
}

/// No one order suits both ragged associated data and ragged messages, so each gets its own, and
/// the states wait in memory between them.
#[inline(never)]
fn in_two_parts<E: Edition, C: Rocca>(mode: Mode, packets: &mut [Packet<'_, C>]) {
    const MOST: usize = WINDOW / 4;
    let states = &mut [[[0; 16]; 8]; MOST];
    for packets in packets.chunks_mut(MOST) {
        part::<E, C>(mode, Part::AssociatedData, packets, states);
        part::<E, C>(mode, Part::Message, packets, states);
    }
}

fn part<E: Edition, C: Rocca>(
    mode: Mode,
    part: Part,
    packets: &mut [Packet<'_, C>],
    states: &mut [StateWords<Block>],
) {
    // No length is near overflow, so this needs none of the care of `div_ceil`.
    let count = packets.len();
    let waiting = &mut longest_first(count, |i| (part.data(&packets[i]).len() + 31) / 32)[..count];
    let backend = packets[0].cipher.keyed().backend.for_items(count);
    let groups = &mut Groups::<E, C> { mode, part, packets, states, waiting, edition: PhantomData };
    backend.run(&mut *groups);
    for index in groups.waiting.iter().map(|&index| usize::from(index)) {
        single::part(mode, part, &mut groups.packets[index], groups.states.get_mut(index));
    }
}
