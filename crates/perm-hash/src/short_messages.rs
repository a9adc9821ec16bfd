//! Short messages with the same number of blocks, which start and end together.
//!
//! They need none of the bookkeeping of the [`queue`](crate::queue), which for two or three blocks
//! costs about as much as the hashing.

use crate::davies_meyer::davies_meyer;
use crate::padding::{Padded, Prefix};
use crate::queue::MAX_LANES;
use crate::rounds::Rounds;
use aes_round::__internal::{Batch, Bytes32, Kernel, Lanes, Parallelism, Waiting, Word, at_widest};
use aes_round::inline;

/// Longer messages are left to the queue, which keeps lanes full whatever their lengths are.
pub(crate) const MAX_BLOCKS: usize = 12;

/// The minimum number of messages in a group of `lanes` lanes.
pub(crate) const fn fewest(lanes: usize) -> usize {
    lanes / 2 + 1
}

pub(crate) struct ShortMessages<'a, R> {
    pub(crate) rounds: R,
    pub(crate) prefix: &'a Prefix<'a>,
    pub(crate) messages: &'a [&'a [u8]],
    pub(crate) waiting: &'a mut Waiting,
    pub(crate) outputs: &'a mut [Bytes32],
}

impl<R: Rounds<4>> Kernel for ShortMessages<'_, R> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn items(&self) -> usize {
        self.messages.len()
    }

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        at_widest(lanes, &mut self);
    }
}

impl<R: Rounds<4>> Batch for ShortMessages<'_, R> {
    const WORDS: usize = R::LIVE_WORDS;
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let (messages, prefix) = (self.messages, *self.prefix);
        let blocks = |index: u8| prefix.blocks(messages[usize::from(index)].len());
        let alike = |group: &[u8]| {
            blocks(group[0]) <= MAX_BLOCKS && blocks(group[0]) == blocks(group[group.len() - 1])
        };
        let heads = usize::from(prefix.rest_len() > 0);
        // A narrow group should not pay for zeroing the array of a wide one.
        let padded: &mut [_] = match const { L::COUNT } {
            ..=4 => &mut [Padded::EMPTY; 4],
            5..=8 => &mut [Padded::EMPTY; 8],
            _ => &mut [Padded::EMPTY; MAX_LANES],
        };
        while let Some(group) = self.waiting.take_group(L::COUNT, fewest(L::COUNT), alike) {
            for (lane, &index) in group.iter().enumerate() {
                prefix.pad(messages[usize::from(index)], &mut padded[lane]);
            }
            let (steps, mut h) = (blocks(group[0]), lanes.splat2(prefix.h));
            for step in 0..steps {
                let [m0, m1] = if step < heads {
                    lanes.gather2(inline!(|lane| padded[lane].head))
                } else {
                    lanes.gather2(inline!(|lane| {
                        let Padded { body, end, .. } = &padded[lane];
                        *body.get(step - heads).unwrap_or(&end[(steps - step) % 2])
                    }))
                };
                h = davies_meyer(lanes, self.rounds, [m0, m1, h[0], h[1]]);
            }
            Word::scatter2(
                h,
                inline!(|lane, digest| if let Some(&index) = group.get(lane) {
                    self.outputs[usize::from(index)] = digest;
                }),
            );
        }
    }
}
