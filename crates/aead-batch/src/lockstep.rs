//! Taking one group through a cipher's steps, though its packets differ in length.
//!
//! Whole blocks go in *runs*, each up to the end of some lane's. A lane that has none left *idles*:
//! it steps on zeros, and then gets its state back. The short last blocks share one step.

mod ends;
mod lengths;
mod realigned;

use crate::blocks::{Ragged, SideBySide};
use crate::grouping::Spread;
use crate::packet::{Direction, Packet, in_out};
use crate::steps::{Lockstep, Steps};
use aead::AeadCore;
use aead::inout::InOutBuf;
use aes_round::__internal::{Bytes16, Lanes, Word, gather_block};
use aes_round::{apart, inline, unroll};
use arrayvec::ArrayVec;
use core::array::from_fn;
use core::mem::take;
use ends::{Ends, read_short};
use lengths::{Lengths, rarely};

/// Encrypts or decrypts, tag included, the packets whose indices are the `members`.
#[inline(always)]
pub(crate) fn run<C: AeadCore, S: Lockstep<C, W>, L: Lanes, const W: usize, const LANES: usize>(
    lanes: L,
    direction: Direction,
    packets: &mut [Packet<'_, C>],
    members: &[u8],
    [ad_spread, spread]: [Spread; 2],
) {
    const { assert!(S::COSTS.fewest(LANES) > LANES / 2) };
    assert!(LANES == L::COUNT);
    // A lane with no packet gets the last one's key and nonce, and no data.
    let last = members.len() - 1;
    let index = |i: usize| usize::from(members[if i > LANES / 2 { i.min(last) } else { i }]);
    let key = lanes.gather2(inline!(|lane| S::key_and_backend(packets[index(lane)].cipher).0));
    let nonce = lanes.gather(inline!(|lane| packets[index(lane)].nonce));
    let state = &mut apart!(S::State::start(lanes, key, nonce));

    // This bookkeeping comes after `start`, so that the CPU does it while the rounds wait for each other.
    let mut ads: [&[u8]; LANES] = [&[]; LANES];
    let mut messages: [InOutBuf<'_, '_, u8>; LANES] = from_fn(|_| (&mut [][..]).into());
    let (mut ad_bytes, mut bytes) = ([0; LANES], [0; LANES]);
    for lane in (0..LANES).filter(|&lane| lane <= LANES / 2 || lane <= last) {
        let packet = &mut packets[usize::from(members[lane])];
        (ad_bytes[lane], bytes[lane]) = (packet.ad.len(), packet.output.len());
        (ads[lane], messages[lane]) = (packet.ad, in_out(packet.input, take(&mut packet.output)));
    }
    let ad_lengths = Lengths { bytes: &ad_bytes, spread: ad_spread };
    let lengths = Lengths::<W, LANES> { bytes: &bytes, spread };
    let mut ends = Ends::<W, LANES>::new();
    if lengths.any_short() {
        ends.read(lanes, |lane| messages[lane].get_in());
    }

    if const { S::COSTS.is_serial } {
        apart!(absorb(lanes, state, &ads, &ad_lengths));
    }
    let mut done = 0;
    if const { S::COSTS.is_serial } {
        done = lengths.fewest_blocks();
        crypt_common(lanes, state, direction, &mut messages, done);
    }
    while let Some(end) = lengths.end_of_run(done) {
        let before = lengths.before_run(state, done);
        apart!(state.crypt(direction, Ragged { messages: &mut messages, blocks: done..end }));
        before.restore(lanes, state, |lane| lengths.has_block(lane, done));
        done = end;
    }
    if lengths.any_short() {
        let before = lengths.before_short(state);
        let x = ends.load(lanes, lengths.bytes);
        ends.store(apart!(state.crypt_short(direction, x, lengths.bytes)));
        before.restore(lanes, state, |lane| lengths.has_short(lane));
        (0..LANES).for_each(|lane| ends.follow(lane, messages[lane].get_out()));
    }

    // Associated data that only the tag waits for overlaps with the end of the message.
    if const { !S::COSTS.is_serial } {
        apart!(state.end_message());
        apart!(absorb(lanes, state, &ads, &ad_lengths));
    }
    let mut tags = [[0; 32]; LANES];
    Word::scatter2(
        apart!(state.finish(ad_lengths.bytes, lengths.bytes)),
        inline!(|lane, tag| tags[lane] = tag),
    );
    for ((lane, &index), message) in (0..LANES).zip(members).zip(messages) {
        let packet = &mut packets[usize::from(index)];
        packet.output = message.into_out();
        if lengths.any_short() {
            ends.write(lanes, lane, packet.output);
        }
        packet.write_or_check_tag(direction, &tags[lane]);
    }
}

#[inline(always)]
fn absorb<L: Lanes, const W: usize, const LANES: usize>(
    lanes: L,
    state: &mut impl Steps<L, W>,
    ads: &[&[u8]; LANES],
    lengths: &Lengths<'_, W, LANES>,
) {
    let mut done = 0;
    while let Some(end) = lengths.end_of_run(done) {
        rarely::<L>();
        let before = lengths.before_run(state, done);
        for block in done..end {
            state.absorb(gather_block(
                lanes,
                inline!(|lane, j| *ads[lane]
                    .as_chunks()
                    .0
                    .get(W / 2 * block + j)
                    .unwrap_or(&[0; 32])),
            ));
        }
        before.restore(lanes, state, |lane| lengths.has_block(lane, done));
        done = end;
    }
    if lengths.any_short() {
        // One loop over the lanes takes less code than a short read for each.
        let mut padded = ArrayVec::<[Bytes16; W], LANES>::new();
        for ad in ads {
            let (short, mut block) = (&ad[ad.len() / (16 * W) * (16 * W)..], [[0; 16]; W]);
            unroll!(W / 2, |j| block.as_flattened_mut().as_chunks_mut().0[j] =
                read_short(lanes, short, j));
            padded.push(block);
        }
        let x =
            gather_block(lanes, inline!(|lane, j| padded[lane].as_flattened().as_chunks().0[j]));
        let before = lengths.before_short(state);
        apart!(state.absorb_short(x, lengths.bytes));
        before.restore(lanes, state, |lane| lengths.has_short(lane));
    }
}

/// The first `count` blocks, which every lane has, in a loop that checks no length.
#[inline(always)]
fn crypt_common<L: Lanes, const W: usize, const LANES: usize>(
    lanes: L,
    state: &mut impl Steps<L, W>,
    direction: Direction,
    messages: &mut [InOutBuf<'_, '_, u8>; LANES],
    count: usize,
) {
    if const { L::TUNING.slow_odd_stores } && realigned::pays(messages, count) {
        apart!(realigned::crypt(lanes, direction, state, messages, count));
    } else {
        apart!(state.crypt(direction, SideBySide::first(messages, 16 * W * count)));
    }
}
