//! Choosing the packets of a batch that share the lanes. A long packet fills them by itself.

use super::lockstep;
use super::side_by_side::MAX_LANES;
use aead::AeadCore;
use aead_batch::__internal::{Direction, parts};
use aead_batch::Packet;
use aes_round::__internal::{
    Backend, Batch, Block, Kernel, Lanes, Parallelism, Tuning, Waiting, top_rung,
};
use perm_hash::__internal::Rounds;

/// A packet with a longer message is faster by itself. A group of single-lane registers mostly
/// waits for its rounds, so it gains only at the start and the end of its packets.
#[inline]
const fn max_len(tuning: &Tuning) -> usize {
    if tuning.lanes == 1 && tuning.latency_bound { 192 } else { 640 }
}

/// Groups go by the lengths of messages, so longer associated data could leave most lanes idle.
const MAX_AD_LEN: usize = 96;

/// What [`blocks`] gives for a packet past those limits: more than any other has.
const TOO_LONG: usize = 32;

/// A cipher whose packets can share the lanes.
pub(super) trait Keyed: AeadCore {
    fn key(&self) -> &Block;
}

/// Does and ends those of `packets` that are short, and have others of like length.
#[inline(always)]
pub(super) fn run<C: Keyed, R: Rounds<W>, const N: usize, const W: usize>(
    backend: Backend,
    rounds: R,
    direction: Direction,
    packets: &mut [Packet<'_, C>],
) {
    // Each backend has one width of group. Two lanes to a register still pay where there are four.
    let narrower = backend.for_items(2);
    let (least, least_narrow) = (fewest::<W>(backend.tuning()), fewest::<W>(narrower.tuning()));
    if packets.len() < least_narrow {
        return;
    }
    let max_len = max_len(backend.tuning());
    let waiting =
        &mut Waiting::longest_first(packets.len(), |i| blocks::<C, N>(max_len, &packets[i]));
    for (backend, least) in [(backend, least), (narrower, least_narrow)]
        .into_iter()
        .take(1 + usize::from(narrower != backend))
    {
        if waiting.rest().len() >= least {
            backend.run(Groups::<C, R, N, W> { rounds, direction, packets, waiting });
        }
    }
}

/// The fewest packets in a group: more than half of its lanes.
#[inline(always)]
const fn fewest<const W: usize>(tuning: &Tuning) -> usize {
    tuning.group_lanes(live_words(W)) / 2 + 1
}

/// A state and a word of its round. Masks and sums wait in memory.
const fn live_words(words: usize) -> usize {
    words + 1
}

struct Groups<'a, 'p, C: Keyed, R, const N: usize, const W: usize> {
    rounds: R,
    direction: Direction,
    packets: &'a mut [Packet<'p, C>],
    waiting: &'a mut Waiting,
}

impl<C: Keyed, R: Rounds<W>, const N: usize, const W: usize> Kernel for Groups<'_, '_, C, R, N, W> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) {
        top_rung(lanes, &mut self);
    }
}

impl<C: Keyed, R: Rounds<W>, const N: usize, const W: usize> Batch for Groups<'_, '_, C, R, N, W> {
    const WORDS: usize = live_words(W);
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[cfg_attr(optimized, inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        while let Some(group) = self.waiting.take_up_to(
            L::COUNT,
            L::COUNT / 2 + 1,
            #[inline(always)]
            |group| gains::<C, L, N>(self.packets, group),
        ) {
            lockstep::run::<C, L, N, W>(lanes, self.rounds, self.direction, self.packets, group);
        }
    }
}

/// The whole blocks of a packet's message.
#[inline(always)]
fn blocks<C: AeadCore, const N: usize>(max_len: usize, packet: &Packet<'_, C>) -> usize {
    let (ad, message) = (parts(packet).ad.len(), parts(packet).buffer.len());
    if ad > MAX_AD_LEN || message > max_len { TOO_LONG } else { message / N }
}

/// Whether the packets of `group` are faster together, though each takes as long as the first.
#[inline(always)]
fn gains<C: AeadCore, L: Lanes, const N: usize>(packets: &[Packet<'_, C>], group: &[u8]) -> bool {
    // What the start and the end of a packet gain from a lane, in blocks of message.
    let gain = if N == 32 { 7 } else { 2 };
    let at =
        |place: usize| blocks::<C, N>(max_len(&L::TUNING), &packets[usize::from(group[place])]);
    let (count, longest) = (group.len(), at(0));
    // The group is sorted, so each half idles no longer than its last packet.
    let in_halves = (2 * longest).saturating_sub(at((count - 1) / 2) + at(count - 1));
    // An empty lane idles through the nonce, the associated data and the tag as well.
    let idle = count * in_halves / 2 + (L::COUNT - count) * (longest + 3);
    longest < TOO_LONG && idle <= count * gain
}
