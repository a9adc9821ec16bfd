//! The Merkle-Damgård padding of a message in a batch.

use aes_round::__internal::{Chunk, halves, join, read_short};

/// How many blocks a message of `len` bytes has with its padding.
#[inline(always)]
pub(crate) fn padded_blocks(len: usize, length_bytes: usize) -> usize {
    (len + length_bytes) / 32 + 1
}

/// The one or two blocks that follow the whole blocks of `message`. The last is at index 1.
#[inline(always)]
pub(crate) fn padded_end(message: &[u8], length_bytes: usize) -> [Chunk; 2] {
    const MARKERS: &[u8; 64] = &{
        let mut bytes = [0; 64];
        bytes[32] = 0x80;
        bytes
    };
    let rest = message.as_chunks::<32>().1;
    let (data, marker) = (read_short(rest), &MARKERS[32 - rest.len()..].as_chunks().0[0]);
    let half =
        |i: usize| u128::from_le_bytes(*halves(&data)[i]) | u128::from_le_bytes(*halves(marker)[i]);
    let bits = (message.len() as u64).wrapping_mul(8) & (u64::MAX >> (64 - 8 * length_bytes));
    let (low, high, length) = (half(0), half(1), u128::from(bits.swap_bytes()) << 64);
    let block = |low: u128, high: u128| join(low.to_le_bytes(), high.to_le_bytes());
    if rest.len() + length_bytes < 32 {
        [[0; 32], block(low, high | length)]
    } else {
        [block(low, high), block(0, length)]
    }
}
