//! The steps of [`mode`](super::mode), with one packet in each lane from its nonce to its tag.
//!
//! A short packet is mostly three calls of the permutation that wait for each other. Here those of
//! many packets run together. A lane with no block left *idles*: it computes on zeros, and keeps
//! its mask and its sum.

use super::batch::Keyed;
use super::mask::{Maps, Masks};
use super::side_by_side::{Lengths, MAX_LANES, SideBySide};
use aead_batch::__internal::{Direction, parts, parts_mut};
use aead_batch::Packet;
use aes_round::__internal::{Lanes, Word, pin, read_block, xor};
use aes_round::array;
use core::mem::take;
use perm_hash::__internal::{Rounds, gather_states, permute, scatter_states};

/// Does and ends the packets whose indices are in `group`, which has at most one for each lane.
#[cfg_attr(optimized, inline(always))]
pub(super) fn run<C: Keyed, L: Lanes, const N: usize, const W: usize>(
    lanes: L,
    p: impl Rounds<W>,
    direction: Direction,
    packets: &mut [Packet<'_, C>],
    group: &[u8],
) {
    // A lane with no packet starts from the last one's key and nonce, and then idles.
    let last = group[group.len() - 1];
    let index = |lane: usize| {
        usize::from(if lane <= L::COUNT / 2 {
            group[lane]
        } else {
            *group.get(lane).unwrap_or(&last)
        })
    };
    let mut x: [_; W] = array!(|_| lanes.zero());
    x[0] = lanes.gather(
        #[inline(always)]
        |lane| read_block(&parts(&packets[index(lane)]).nonce),
    );
    x[W - 1] = lanes.gather(
        #[inline(always)]
        |lane| *parts(&packets[index(lane)]).cipher.key(),
    );
    let l = Masks { lanes, words: pin(permute::<L, _, false, W>(lanes, p, x)) };

    // Work on single lanes follows a permutation, so that the CPU does it while it waits.
    let (mut ads, mut messages) = (SideBySide::new(lanes), SideBySide::new(lanes));
    let (mut ad_lengths, mut message_lengths) = (Lengths::NONE, Lengths::NONE);
    for (lane, &index) in (0..L::COUNT).zip(group) {
        let packet = parts_mut(&mut packets[usize::from(index)]);
        ad_lengths.add::<N>(packet.ad.len());
        message_lengths.add::<N>(packet.buffer.len());
        (ads.slices[lane], messages.slices[lane]) = (packet.ad, take(&mut packet.buffer));
    }
    (ads.lengths, messages.lengths) = (ad_lengths, message_lengths);
    let (d, c) = crypt::<L, N, W>(p, direction, l.gamma(), &mut messages);
    let tag = e::<L, false, W>(p, d.beta().beta(), c)[0].pin();
    for (lane, &index) in (0..L::COUNT).zip(group) {
        parts_mut(&mut packets[usize::from(index)]).buffer = messages.take(lane);
    }

    let mut tags = [[0; 16]; MAX_LANES];
    (tag ^ absorb::<L, N, W>(p, l, &mut ads)).scatter(
        #[inline(always)]
        |lane, tag| tags[lane] = tag,
    );
    for (tag, &index) in tags.iter().zip(group) {
        parts_mut(&mut packets[usize::from(index)]).write_or_check_tag(direction, tag);
    }
}

/// Encrypts or decrypts the messages. Returns their last masks, and the sums of their plaintexts.
#[cfg_attr(optimized, inline(always))]
fn crypt<L: Lanes, const N: usize, const W: usize>(
    p: impl Rounds<W>,
    direction: Direction,
    mut d: Masks<L, W>,
    messages: &mut SideBySide<L, &mut [u8], N>,
) -> (Masks<L, W>, [L::Word; W]) {
    let zero: [_; W] = array!(|_| d.lanes.zero());
    let mut c = zero;
    // These do not fit the registers. Unless they have one place, they are copied at each step.
    core::hint::black_box((&mut d, &mut c));
    for step in 0..messages.most_blocks() {
        let x = messages.load(step);
        if direction == Direction::Encrypt {
            c = xor(c, x);
            messages.store(step, e::<L, false, W>(p, d, x));
        } else {
            let mut y = e::<L, true, W>(p, d, x);
            messages.store(step, y);
            if messages.any_idle(step) {
                let busy = messages.busy(step);
                y = array!(|i| y[i] & busy);
            }
            c = xor(c, y);
        }
        if messages.any_idle(step) {
            d = d.select(d.phi(), messages.busy(step));
        } else {
            d = d.phi();
        }
    }
    if messages.any_short() {
        d = if messages.all_short() { d.beta() } else { d.select(d.beta(), messages.short()) };
        let keystream = pin(e::<L, false, W>(p, d, zero));
        let padded = messages.pad();
        let x = gather_states(d.lanes, padded);
        scatter_states(xor(x, keystream), padded);
        c = xor(c, x);
        if direction == Direction::Decrypt {
            c = xor(c, array!(|i| keystream[i] & messages.kept(i)));
        }
    }
    (d, c)
}

/// The first word of the sum of the associated data, which is all that the tag takes.
#[cfg_attr(optimized, inline(always))]
fn absorb<L: Lanes, const N: usize, const W: usize>(
    p: impl Rounds<W>,
    mut d: Masks<L, W>,
    ads: &mut SideBySide<L, &[u8], N>,
) -> L::Word {
    let mut a = d.lanes.zero();
    for step in 0..ads.most_blocks() {
        let (y, busy) = (e::<L, false, W>(p, d, ads.load(step)), ads.busy(step));
        (d, a) = (d.select(d.phi(), busy), a ^ (y[0] & busy));
    }
    if ads.any_short() {
        let x = gather_states(d.lanes, ads.pad());
        let y = e::<L, false, W>(p, d.beta(), x)[0];
        a = a ^ if ads.all_short() { y } else { y & ads.short() };
    }
    a
}

/// `E(D, x)`, or its inverse.
#[cfg_attr(optimized, inline(always))]
fn e<L: Lanes, const INVERSE: bool, const W: usize>(
    p: impl Rounds<W>,
    d: Masks<L, W>,
    x: [L::Word; W],
) -> [L::Word; W] {
    xor(permute::<L, _, INVERSE, W>(d.lanes, p, xor(x, d.words)), d.words)
}
