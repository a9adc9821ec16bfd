//! The packets of a batch, and the ends of packets, that run on a single lane.

use crate::definition::StateWords;
use crate::key::Rocca;
use crate::packet::Packet;
use crate::saved::{Job, Saved};
use crate::state::Mode;
use aes_round::__internal::Block;

/// How much of the work on a packet is done at one time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Whole,
    /// Initialization and the associated data, which leave a state in memory.
    AssociatedData,
    /// From that state, the message and the tag.
    Message,
}

impl Part {
    /// The data whose length decides how long the part takes.
    #[inline(always)]
    pub(super) fn data<'a, C: Rocca>(self, packet: &'a Packet<'_, C>) -> &'a [u8] {
        if self == Self::AssociatedData { packet.ad } else { packet.buffer }
    }
}

#[inline(always)]
pub(super) fn whole<C: Rocca>(mode: Mode, packet: &mut Packet<'_, C>) {
    let (context, buffer) = packet.parts();
    let tag = C::pass(&context, mode, &mut buffer.into());
    packet.write_or_check_tag(mode, &tag);
}

/// Does one `part`. Only a whole packet has no `state`.
#[inline(always)]
pub(super) fn part<C: Rocca>(
    mode: Mode,
    part: Part,
    packet: &mut Packet<'_, C>,
    state: Option<&mut StateWords<Block>>,
) {
    let Some(state) = state else { return whole(mode, packet) };
    if part == Part::AssociatedData {
        let keyed = packet.cipher.keyed();
        let mut saved = Saved { words: *state, backend: keyed.backend };
        C::resume(&mut saved, &mut Job::Start { key: &keyed.key, nonce: &packet.nonce });
        *state = saved.words;
    }
    rest(mode, part, packet, 0, state);
}

/// Ends a `part` whose first `done` bytes of data have gone into `state`.
#[inline(never)]
pub(super) fn rest<C: Rocca>(
    mode: Mode,
    part: Part,
    packet: &mut Packet<'_, C>,
    done: usize,
    state: &mut StateWords<Block>,
) {
    let mut saved = Saved { words: *state, backend: packet.cipher.keyed().backend };
    if part == Part::AssociatedData {
        C::resume(&mut saved, &mut Job::Absorb(&packet.ad[done..]));
        *state = saved.words;
    } else {
        C::resume(&mut saved, &mut Job::Crypt(mode, (&mut packet.buffer[done..]).into()));
        let (ad_len, message_len) = (packet.ad.len() as u64, packet.buffer.len() as u64);
        let tag = C::resume(&mut saved, &mut Job::Finish { ad_len, message_len });
        packet.write_or_check_tag(mode, &tag);
    }
}
