//! Which message each lane of a batch is hashing. A lane takes the next one when its own ends.

use crate::padding::{Padded, Prefix};
use aes_round::__internal::Bytes32;
use arrayvec::ArrayVec;

pub(crate) const MAX_LANES: usize = 16;

/// A message in progress.
pub(crate) struct Slot<'m> {
    h: Bytes32,
    /// Its blocks that remain.
    blocks: Padded<'m>,
    index: usize,
}

/// The messages of one window, and their digests.
pub(crate) struct Queue<'a, 'm> {
    prefix: &'a Prefix<'a>,
    messages: &'a [&'m [u8]],
    /// The messages not yet started.
    order: &'a [u8],
    outputs: &'a mut [Bytes32],
    /// One for each busy lane.
    slots: &'a mut ArrayVec<Slot<'m>, MAX_LANES>,
}

impl<'a, 'm> Queue<'a, 'm> {
    #[inline]
    pub(crate) fn new(
        prefix: &'a Prefix<'a>,
        messages: &'a [&'m [u8]],
        order: &'a [u8],
        outputs: &'a mut [Bytes32],
        slots: &'a mut ArrayVec<Slot<'m>, MAX_LANES>,
    ) -> Self {
        Self { prefix, messages, order, outputs, slots }
    }

    /// Starts messages until this number of `lanes` is busy or no message is waiting. Returns the number of busy
    /// lanes.
    #[inline(always)]
    pub(crate) fn fill(&mut self, lanes: usize) -> usize {
        while self.slots.len() < lanes && !self.order.is_empty() {
            self.start_next(self.slots.len());
        }
        self.slots.len()
    }

    /// The chaining value of a lane, and its next blocks that are contiguous in memory.
    ///
    /// An idle lane repeats the first one, which must be busy.
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> (Bytes32, &[Bytes32]) {
        let slot = self.slots.get(lane).unwrap_or(&self.slots[0]);
        (slot.h, slot.blocks.run())
    }

    #[inline(always)]
    pub(crate) fn set_chaining_value(&mut self, lane: usize, h: Bytes32) {
        if let Some(slot) = self.slots.get_mut(lane) {
            slot.h = h;
        }
    }

    /// Advances the first `lanes` lanes by `steps` blocks, and replaces the messages that end there.
    pub(crate) fn advance(&mut self, lanes: usize, steps: usize) {
        for lane in (0..lanes.min(self.slots.len())).rev() {
            let slot = &mut self.slots[lane];
            slot.blocks.skip(steps);
            if slot.blocks.in_end > 0 {
                continue;
            }
            self.outputs[slot.index] = slot.h;
            if !self.order.is_empty() {
                self.start_next(lane);
            } else if lane + 1 == self.slots.len() {
                self.slots.truncate(lane);
            } else {
                self.slots.swap_remove(lane);
            }
        }
    }

    fn start_next(&mut self, lane: usize) {
        if let Some(&index) = self.order.split_off_first() {
            if lane == self.slots.len() {
                self.slots.push(Slot { h: [0; 32], blocks: Padded::EMPTY, index: 0 });
            }
            let slot = &mut self.slots[lane];
            (slot.h, slot.index) = (*self.prefix.h, index.into());
            self.prefix.pad(self.messages[slot.index], &mut slot.blocks);
        }
    }
}
