//! Running one group of packets, which may differ in length, through a cipher's steps.
//!
//! Whole blocks are processed in *runs*, each of which ends where some lane's message does. A lane with no
//! blocks left *idles*: it processes zeros, and its state is restored afterwards. The short last blocks share
//! one step.

mod ends;
mod lengths;
mod realigned;

use crate::grouping::Spread;
use crate::packet::{Direction, Packet, in_out};
use crate::steps::{Lockstep, Steps};
use aead::AeadCore;
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Discard, Lanes, SideBySide, Word, each_lane, gather_block, gather_short,
};
use aes_round::{apart, inline};
use core::array::from_fn;
use core::mem::{replace, take};
pub(crate) use ends::Ends;
use lengths::{Lengths, rarely};

/// The key and the nonce of the packet `indices[i]` in lane `i`.
#[inline(always)]
pub(crate) fn keys_and_nonces<C: AeadCore, S: Lockstep<C, W>, L: Lanes, const W: usize>(
    lanes: L,
    packets: &[Packet<'_, C>],
    indices: &[usize],
) -> ([L::Word; 2], L::Word) {
    let key = lanes.gather2(inline!(|lane| S::key_and_backend(packets[indices[lane]].cipher).0));
    (key, lanes.gather(inline!(|lane| packets[indices[lane]].nonce)))
}

/// The data of the packets that share the lanes. It holds their outputs until its [`end`](Self::end).
///
/// With `EQUAL`, they fill the lanes and have the same lengths, so that all the code for idling drops out.
pub(crate) struct Group<'p, const W: usize, const LANES: usize, const EQUAL: bool> {
    indices: [usize; LANES],
    count: usize,
    ads: [&'p [u8]; LANES],
    messages: [InOutBuf<'p, 'p, u8>; LANES],
    ad_lengths: Lengths<W, LANES, EQUAL>,
    lengths: Lengths<W, LANES, EQUAL>,
}

impl<'p, const W: usize, const LANES: usize, const EQUAL: bool> Group<'p, W, LANES, EQUAL> {
    /// The packets of the first `count` `indices`, which are more than half of them. The `spreads` are those
    /// of their associated data and of their messages.
    ///
    /// Call it after [`Steps::start`], so that this scalar work overlaps with the latency of the rounds.
    #[inline(always)]
    pub(crate) fn new<C: AeadCore>(
        packets: &mut [Packet<'p, C>],
        indices: [usize; LANES],
        count: usize,
        [ad_spread, spread]: [Spread; 2],
    ) -> Self {
        let mut group = Self {
            indices,
            count,
            ads: [&[]; LANES],
            messages: from_fn(|_| (&mut [][..]).into()),
            ad_lengths: Lengths { bytes: [0; LANES], spread: ad_spread },
            lengths: Lengths { bytes: [0; LANES], spread },
        };
        each_lane::<LANES>(inline!(|lane| if group.has_packet(lane) {
            let packet = &mut packets[indices[lane]];
            let (ad_len, len) = match EQUAL {
                true => (ad_spread.longest, spread.longest),
                false => (packet.ad.len(), packet.output.len()),
            };
            (group.ad_lengths.bytes[lane], group.lengths.bytes[lane]) = (ad_len, len);
            group.ads[lane] = &packet.ad[..ad_len];
            group.messages[lane] = in_out(packet.input, &mut take(&mut packet.output)[..len]);
        }));
        group
    }

    #[inline(always)]
    fn has_packet(&self, lane: usize) -> bool {
        lane <= LANES / 2 || lane < self.count
    }

    /// The bytes of associated data in each lane, and those of its message.
    #[inline(always)]
    pub(crate) fn lengths(&self) -> [&[usize]; 2] {
        [&self.ad_lengths.bytes, &self.lengths.bytes]
    }

    /// Takes a started `state` through the associated data and the messages.
    #[inline(always)]
    pub(crate) fn crypt<C, S: Lockstep<C, W>, L: Lanes>(
        &mut self,
        lanes: L,
        direction: Direction,
        state: &mut S::State<L>,
        ends: &mut Ends<W, LANES>,
    ) {
        let Self { ads, messages, ad_lengths, lengths, .. } = self;
        if lengths.any_short() {
            ends.read(lanes, messages);
        }
        if const { S::COSTS.is_serial } {
            apart!(absorb(lanes, state, ads, ad_lengths));
        }
        let (mut done, mut discard) = (0, Discard::NEW);
        if const { S::COSTS.is_serial && L::TUNING.slow_odd_stores }
            && realigned::pays(messages, lengths.fewest_blocks())
        {
            done = lengths.fewest_blocks();
            apart!(realigned::crypt(lanes, direction, state, messages, done, &mut discard));
        }
        while let Some(end) = lengths.end_of_run(done) {
            let before = lengths.before_run(state, done);
            let count = apart!({
                let run = SideBySide::new(messages, W / 2 * done..W / 2 * end, &mut discard);
                let count = run.count() / (W / 2);
                state.crypt(direction, run);
                count
            });
            if EQUAL {
                break;
            }
            before.restore(lanes, state, |lane| lengths.has_block(lane, done));
            done += count;
        }
        if lengths.any_short() {
            let before = lengths.before_short(state);
            let x = apart!(ends.load(lanes, messages));
            let y = apart!(state.crypt_short(direction, x, &lengths.bytes));
            apart!(ends.store(lanes, y, messages));
            before.restore(lanes, state, |lane| lengths.has_short(lane));
        }
        // Only the tag depends on this associated data, so it can overlap with the end of the message.
        if const { !S::COSTS.is_serial } {
            apart!(state.end_message());
            apart!(absorb(lanes, state, ads, ad_lengths));
        }
    }

    /// Gives the packets their outputs back, and writes or compares their `tags`.
    #[inline(always)]
    pub(crate) fn end<C: AeadCore, L: Lanes>(
        &mut self,
        lanes: L,
        direction: Direction,
        packets: &mut [Packet<'p, C>],
        tags: [L::Word; 2],
        ends: &mut Ends<W, LANES>,
    ) {
        let mut computed = [[0; 32]; LANES];
        Word::scatter2(tags, inline!(|lane, tag| computed[lane] = tag));
        each_lane::<LANES>(inline!(|lane| if self.has_packet(lane) {
            let packet = &mut packets[self.indices[lane]];
            packet.output = replace(&mut self.messages[lane], (&mut [][..]).into()).into_out();
            if self.lengths.any_short() {
                ends.write(lanes, lane, packet.output);
            }
            packet.write_or_compare_tag(direction, &computed[lane]);
        }));
    }
}

#[inline(always)]
fn absorb<L: Lanes, const W: usize, const LANES: usize, const EQUAL: bool>(
    lanes: L,
    state: &mut impl Steps<L, W>,
    ads: &[&[u8]; LANES],
    lengths: &Lengths<W, LANES, EQUAL>,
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
        let x = gather_short(lanes, inline!(|lane| ads[lane]));
        let before = lengths.before_short(state);
        apart!(state.absorb_short(x, &lengths.bytes));
        before.restore(lanes, state, |lane| lengths.has_short(lane));
    }
}
