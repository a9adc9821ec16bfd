//! Reading and writing up to 32 bytes.
//!
//! `copy_from_slice` with a variable length calls `memcpy`, which spills every vector register and stalls the
//! load that follows. These use overlapping fixed-size accesses instead, and branch on the length alone. They
//! take more code, so a microcontroller uses the plain copy.

use crate::bytes::{Bytes16, Bytes32, halves, join, pair, unpair};

/// The first 32 bytes of `bytes`, padded with zeros.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn read_short(bytes: &[u8]) -> Bytes32 {
    match bytes.split_first_chunk() {
        Some((low, rest)) => join(*low, read_block(rest)),
        None => join(read_block(bytes), [0; 16]),
    }
}

/// Writes as much of `piece` as fits to the start of `bytes`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn write_short(piece: &Bytes32, bytes: &mut [u8]) {
    if cfg!(target_os = "none") {
        let len = bytes.len().min(32);
        return bytes[..len].copy_from_slice(&piece[..len]);
    }
    let [low, high] = halves(piece);
    match bytes.split_first_chunk_mut() {
        Some((first, rest)) => {
            *first = *low;
            write_block(high, rest);
        }
        None => write_block(low, bytes),
    }
}

/// 0xff in the first `len` bytes, zeros after them.
#[inline(always)]
pub fn short_mask(len: usize) -> Bytes32 {
    const WINDOW: [Bytes32; 2] = [[0xff; 32], [0; 32]];
    WINDOW.as_flattened()[32 - len.min(32)..].as_chunks().0[0]
}

/// The first 16 bytes of `bytes`, padded with zeros.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn read_block(bytes: &[u8]) -> Bytes16 {
    let len = bytes.len();
    if cfg!(target_os = "none") {
        let mut block = [0; 16];
        block[..len.min(16)].copy_from_slice(&bytes[..len.min(16)]);
        return block;
    }
    let (low, high) = if let Some(block) = bytes.first_chunk() {
        return *block;
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        // Two shifts, since a single shift by 64 bits would overflow.
        let high = u64::from_le_bytes(*last) >> 8 >> (8 * (15 - len));
        (u64::from_le_bytes(*first), high)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let last = u64::from(u32::from_le_bytes(*last)) << (8 * (len - 4));
        (u64::from(u32::from_le_bytes(*first)) | last, 0)
    } else if len > 0 {
        let byte = |i: usize| u64::from(bytes[i]) << (8 * i);
        (byte(0) | byte(len / 2) | byte(len - 1), 0)
    } else {
        (0, 0)
    };
    pair(low, high)
}

/// Writes as much of `block` as fits to the start of `bytes`.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn write_block(block: &Bytes16, bytes: &mut [u8]) {
    let len = bytes.len();
    if cfg!(target_os = "none") {
        return bytes[..len.min(16)].copy_from_slice(&block[..len.min(16)]);
    }
    let [low, high] = unpair(*block);
    if let Some(whole) = bytes.first_chunk_mut() {
        *whole = *block;
    } else if len >= 8 {
        let last = low >> (8 * (len - 8)) | high << 8 << (8 * (15 - len));
        bytes.as_chunks_mut().0[0] = low.to_le_bytes();
        bytes[len - 8..].as_chunks_mut().0[0] = last.to_le_bytes();
    } else if len >= 4 {
        let last = (low >> (8 * (len - 4))) as u32;
        bytes.as_chunks_mut().0[0] = (low as u32).to_le_bytes();
        bytes[len - 4..].as_chunks_mut().0[0] = last.to_le_bytes();
    } else if len > 0 {
        for i in [0, len / 2, len - 1] {
            bytes[i] = (low >> (8 * i)) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_moves_exactly_its_bytes() {
        let data: [u8; 40] = core::array::from_fn(|i| 0x80 + i as u8);
        for len in 0..=40 {
            let kept = len.min(32);
            let padded: Bytes32 = core::array::from_fn(|i| if i < kept { data[i] } else { 0 });
            assert_eq!(read_short(&data[..len]), padded);
            assert_eq!(short_mask(len), padded.map(|b| if b == 0 { 0 } else { 0xff }));

            let mut written = [0; 40];
            write_short(data.first_chunk().unwrap(), &mut written[..len]);
            assert_eq!(written[..32], padded);
            assert_eq!(written[32..], [0; 8]);
        }
    }
}
