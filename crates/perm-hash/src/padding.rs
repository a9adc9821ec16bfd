//! The blocks of a message in a batch: a shared prefix, the message, and the Merkle-Damgård padding.

use aes_round::__internal::{Bytes32, halves, join, read_short};

/// The data that a hasher has absorbed, which precedes each message of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Prefix<'a> {
    /// The chaining value after its whole blocks.
    pub(crate) h: &'a Bytes32,
    /// The bytes after those, padded with zeros.
    pub(crate) rest: &'a Bytes32,
    pub(crate) len: u64,
    /// The size of the length field.
    pub(crate) length_bytes: usize,
}

/// The blocks that follow the prefix's whole blocks. Only the `body` lies in the caller's memory.
#[derive(Clone, Copy)]
pub(crate) struct Padded<'m> {
    /// The first block, if `has_head` is set: the rest of the prefix, and the start of the message.
    pub(crate) head: Bytes32,
    has_head: bool,
    pub(crate) body: &'m [Bytes32],
    /// The final blocks of the message. Only the last `in_end` of them are used.
    pub(crate) end: [Bytes32; 2],
    pub(crate) in_end: usize,
}

impl Prefix<'_> {
    #[inline(always)]
    pub(crate) fn rest_len(&self) -> usize {
        (self.len % 32) as usize
    }

    /// How many blocks [`pad`](Self::pad) gives for a message of `len` bytes.
    #[inline(always)]
    pub(crate) fn blocks(&self, len: usize) -> usize {
        (self.rest_len() + len + self.length_bytes) / 32 + 1
    }

    /// Pads `message` into `blocks`. Returning the blocks by value would reload bytes that were just stored,
    /// which stalls store forwarding.
    #[inline(always)]
    pub(crate) fn pad<'m>(&self, message: &'m [u8], blocks: &mut Padded<'m>) {
        let (rest_len, total) = (self.rest_len(), self.len.wrapping_add(message.len() as u64));
        let (mut body, mut last) = message.as_chunks();
        let mut joined;
        blocks.has_head = rest_len > 0;
        if blocks.has_head {
            joined = [*self.rest, [0; 32]];
            joined.as_flattened_mut()[rest_len..].as_chunks_mut().0[0] = read_short(message);
            (body, last) = match message.get(32 - rest_len..) {
                Some(after_head) => after_head.as_chunks(),
                None => (&[][..], &joined[0][..rest_len + message.len()]),
            };
            blocks.head = joined[0];
        }
        (blocks.body, (blocks.end, blocks.in_end)) = (body, self.end(last, total));
        if blocks.has_head && rest_len + message.len() < 32 {
            // The padding starts within the first block.
            (blocks.head, blocks.in_end) = (blocks.end[2 - blocks.in_end], blocks.in_end - 1);
        }
    }

    /// The one or two blocks that pad the `last` bytes, fewer than 32, of a message of `total` bytes.
    #[inline(always)]
    pub(crate) fn end(&self, last: &[u8], total: u64) -> ([Bytes32; 2], usize) {
        const MARKERS: &[u8; 64] = &{
            let mut bytes = [0; 64];
            bytes[32] = 0x80;
            bytes
        };
        let (data, marker) = (read_short(last), &MARKERS[32 - last.len()..].as_chunks().0[0]);
        let half = |i: usize| {
            u128::from_le_bytes(*halves(&data)[i]) | u128::from_le_bytes(*halves(marker)[i])
        };
        let bits = total.wrapping_mul(8) & (u64::MAX >> (64 - 8 * self.length_bytes));
        let (low, high, length) = (half(0), half(1), u128::from(bits.swap_bytes()) << 64);
        let block = |low: u128, high: u128| join(low.to_le_bytes(), high.to_le_bytes());
        if last.len() + self.length_bytes < 32 {
            ([[0; 32], block(low, high | length)], 1)
        } else {
            ([block(low, high), block(0, length)], 2)
        }
    }
}

impl Padded<'_> {
    pub(crate) const EMPTY: Self =
        Self { head: [0; 32], has_head: false, body: &[], end: [[0; 32]; 2], in_end: 0 };

    /// The next blocks that are contiguous in memory. It is empty only when no block is left.
    #[inline(always)]
    pub(crate) fn run(&self) -> &[Bytes32] {
        if self.has_head {
            core::slice::from_ref(&self.head)
        } else if self.body.is_empty() {
            &self.end[2 - self.in_end..]
        } else {
            self.body
        }
    }

    /// Leaves out the first `count` blocks of the [`run`](Self::run).
    #[inline(always)]
    pub(crate) fn skip(&mut self, count: usize) {
        if !core::mem::take(&mut self.has_head) && self.body.split_off(..count).is_none() {
            self.in_end -= count;
        }
    }
}
