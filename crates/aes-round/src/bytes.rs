//! The units in which kernels read and write memory.

/// The contents of one lane, in memory order.
pub type Bytes16 = [u8; 16];

/// The unit that most of the algorithms read and write.
pub type Bytes32 = [u8; 32];

/// The first 16 bytes and the last.
#[inline(always)]
pub const fn halves(piece: &Bytes32) -> [&Bytes16; 2] {
    let blocks = piece.as_chunks().0;
    [&blocks[0], &blocks[1]]
}

/// Undoes [`halves`].
#[inline(always)]
pub const fn join(low: Bytes16, high: Bytes16) -> Bytes32 {
    // SAFETY: both types are 32 plain bytes. Copying them would call `memcpy` at opt-level `s`.
    unsafe { core::mem::transmute([low, high]) }
}

/// The block of two little-endian integers.
#[inline(always)]
pub fn pair(low: u64, high: u64) -> Bytes16 {
    (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
}

/// Undoes [`pair`].
#[inline(always)]
pub fn unpair(block: Bytes16) -> [u64; 2] {
    let value = u128::from_le_bytes(block);
    [value as u64, (value >> 64) as u64]
}

/// A permutation of the 64 bytes of a register: for each position, the index of the source byte.
#[derive(Clone, Copy, Debug)]
pub struct Order(pub [Bytes16; 4]);

impl Order {
    /// Part `i` of each state becomes its part `from[i]`. A part has `size` bytes.
    pub const fn new(size: usize, from: &[u8]) -> Self {
        let (mut order, state, mut i) = ([[0; 16]; 4], size * from.len(), 0);
        while i < 64 {
            let part = from[i % state / size] as usize;
            order[i / 16][i % 16] = (i - i % state + part * size + i % size) as u8;
            i += 1;
        }
        Self(order)
    }

    /// The order that undoes this one.
    pub const fn inverse(self) -> Self {
        let (mut inverse, mut i) = (self, 0);
        while i < 64 {
            inverse.0.as_flattened_mut()[self.0[i / 16][i % 16] as usize] = i as u8;
            i += 1;
        }
        inverse
    }
}
