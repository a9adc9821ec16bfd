//! Messages of equal length, such as leaves and chunks. They need no sorting, and share their padding.

use crate::padding::Prefix;
use aes_round::__internal::{Bytes32, Lanes, Word, gather_short, xor};
use aes_round::inline;
use core::ops::Range;

/// The message lengths at which the hardware prefetcher cannot follow so many streams, so that software
/// prefetching helps.
const PREFETCHED: Range<usize> = 128..4096;

pub(crate) struct EqualMessages<'a> {
    /// The chaining value of the prefix, which must be whole blocks.
    pub(crate) h: &'a Bytes32,
    /// The messages that have not been hashed yet. A few extra entries follow them, for unused lanes to read.
    messages: &'a [&'a [u8]],
    outputs: &'a mut [Bytes32],
    len: usize,
    /// The padded end of an all-zero message of this length. Only the last `in_end` of these blocks are used.
    padding: [Bytes32; 2],
    in_end: usize,
}

impl<'a> EqualMessages<'a> {
    #[inline(always)]
    pub(crate) fn new(
        prefix: &Prefix<'a>,
        messages: &'a [&'a [u8]],
        outputs: &'a mut [Bytes32],
    ) -> Self {
        let len = messages[0].len();
        let (padding, in_end) =
            prefix.end(&[0; 32][..len % 32], prefix.len.wrapping_add(len as u64));
        Self { h: prefix.h, messages, outputs, len, padding, in_end }
    }

    #[inline(always)]
    pub(crate) fn waiting(&self) -> usize {
        self.outputs.len()
    }

    /// The messages of the next group.
    #[inline(always)]
    pub(crate) fn group<L: Lanes>(&self) -> &'a [&'a [u8]] {
        &self.messages[..L::COUNT]
    }

    /// The messages to prefetch while a group with this number of `lanes` runs.
    #[inline(always)]
    pub(crate) fn after(&self, lanes: usize) -> &'a [&'a [u8]] {
        if PREFETCHED.contains(&self.len) && lanes < self.waiting() {
            &self.messages[lanes..]
        } else {
            &[]
        }
    }

    /// The number of whole blocks in a message, and the total number of blocks after padding.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> (usize, usize) {
        (self.len / 32, self.len / 32 + self.in_end)
    }

    /// Block `index` of the padded ends of the group.
    #[inline(always)]
    pub(crate) fn end<L: Lanes>(&self, lanes: L, index: usize) -> [L::Word; 2] {
        let (padding, group) =
            (lanes.splat2(&self.padding[(self.in_end + index) % 2]), self.group::<L>());
        if index > 0 || self.len.is_multiple_of(32) {
            return padding;
        }
        let [low, high] =
            xor(padding, gather_short(lanes, inline!(|lane| &group[lane][..self.len])));
        // If Arm deferred this XOR, the loop would carry a second operand for every other block too.
        [low.settle(), high.settle()]
    }

    /// Stores the digests of the group.
    #[inline(always)]
    pub(crate) fn end_group<T: Word>(&mut self, digests: [T; 2]) {
        let count = self.waiting().min(T::LANES);
        let outputs = self.outputs.split_off_mut(..count).unwrap_or_default();
        if count == T::LANES {
            T::scatter_adjacent(digests, outputs.as_flattened_mut().as_chunks_mut().0);
        } else {
            T::scatter2(
                digests,
                inline!(|lane, digest| if let Some(output) = outputs.get_mut(lane) {
                    *output = digest;
                }),
            );
        }
        self.messages = &self.messages[count..];
    }
}
