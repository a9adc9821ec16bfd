//! The kernel that hashes a run of blocks in each lane, at every width.

use crate::davies_meyer::davies_meyer;
use crate::equal_messages::EqualMessages;
use crate::queue::{MAX_LANES, Queue};
use crate::rounds::Rounds;
use aes_round::__internal::{Batch, Kernel, Lanes, Parallelism, Word, at_each_width};
use aes_round::{apart, inline};

/// Where the runs come from. Both sources share one copy of the rounds.
pub(crate) enum Source<'a, 'q, 'm> {
    Equal(&'a mut EqualMessages<'q>),
    Queue(&'a mut Queue<'q, 'm>),
}

pub(crate) struct LongMessages<'a, 'q, 'm, R> {
    pub(crate) rounds: R,
    pub(crate) source: Source<'a, 'q, 'm>,
    pub(crate) count: usize,
}

impl<R: Rounds<4>> Kernel for LongMessages<'_, '_, '_, R> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn items(&self) -> usize {
        // One register with a spare lane takes less time than two narrower ones.
        if self.count == 3 { 4 } else { self.count }
    }

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        at_each_width(lanes, &mut self);
    }
}

impl<R: Rounds<4>> Batch for LongMessages<'_, '_, '_, R> {
    const WORDS: usize = R::LIVE_WORDS;
    const MAX_LANES: usize = MAX_LANES;
    const MESSAGES: bool = true;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, next: usize) {
        let fewest = if L::TUNING.latency_bound { next + 1 } else { L::COUNT };
        while self.source.has(L::COUNT, fewest) {
            let mut runs: [&[u8]; MAX_LANES];
            let (mut h, runs, (whole, steps), ahead) = match &self.source {
                Source::Equal(equal) => (
                    lanes.splat2(equal.h),
                    equal.group::<L>(),
                    equal.blocks(),
                    equal.after(L::COUNT),
                ),
                Source::Queue(queue) => {
                    let mut steps = usize::MAX;
                    runs = [&[]; MAX_LANES];
                    let h = lanes.gather2(inline!(|lane| {
                        let (h, blocks) = queue.lane(lane);
                        (runs[lane], steps) = (blocks.as_flattened(), steps.min(blocks.len()));
                        h
                    }));
                    (h, &runs[..L::COUNT], (steps, steps), &[][..])
                }
            };
            for step in 0..steps {
                let [m0, m1] = match &self.source {
                    Source::Equal(equal) if step >= whole => apart!(equal.end(lanes, step - whole)),
                    _ => apart!(lanes.gather2(inline!(|lane| runs[lane].as_chunks().0[step]))),
                };
                // Each step prefetches a cache line of every second message.
                if let Some(ahead) =
                    ahead.get(step % 2 * L::COUNT / 2..).and_then(|half| half.get(..L::COUNT / 2))
                {
                    for message in ahead {
                        L::prefetch(message.as_ptr().wrapping_add(32 * step));
                    }
                }
                h = davies_meyer(lanes, self.rounds, [m0, m1, h[0], h[1]]);
            }
            match &mut self.source {
                Source::Equal(equal) => equal.end_group(h),
                Source::Queue(queue) => {
                    Word::scatter2(h, inline!(|lane, h| queue.set_chaining_value(lane, h)));
                    queue.advance(L::COUNT, steps);
                }
            }
        }
    }
}

impl Source<'_, '_, '_> {
    /// Whether it has at least `fewest` messages for a group of `lanes` lanes.
    #[inline(always)]
    fn has(&mut self, lanes: usize, fewest: usize) -> bool {
        fewest
            <= match self {
                Self::Equal(equal) => equal.waiting(),
                Self::Queue(queue) => queue.fill(lanes),
            }
    }
}
