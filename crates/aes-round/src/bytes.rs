//! The units in which kernels read and write memory.

/// One AES block, in memory order.
pub type Block = [u8; 16];

/// Two blocks: the unit in which most of the algorithms read and write.
pub type Chunk = [u8; 32];

/// The two blocks of a chunk.
#[inline(always)]
pub const fn halves(chunk: &Chunk) -> [&Block; 2] {
    let blocks = chunk.as_chunks().0;
    [&blocks[0], &blocks[1]]
}

/// The chunk of two blocks.
#[inline(always)]
pub const fn join(low: Block, high: Block) -> Chunk {
    // SAFETY: both types are 32 plain bytes. Copying them would be a call at opt-level `s`.
    unsafe { core::mem::transmute([low, high]) }
}

/// The block of two little-endian integers.
#[inline(always)]
pub fn pair(low: u64, high: u64) -> Block {
    (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
}

/// Undoes [`pair`].
#[inline(always)]
pub fn unpair(block: Block) -> [u64; 2] {
    let value = u128::from_le_bytes(block);
    [value as u64, (value >> 64) as u64]
}
