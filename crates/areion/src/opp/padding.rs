//! The padding of a short block, as patterns to combine with it. No branch depends on its length.

use aes_round::__internal::Block;

/// The bytes before and after the end of some data.
type Pattern = [[u8; 64]; 2];

/// Keeps the data, and clears what follows it.
pub(super) const KEPT: &Pattern = &[[0xff; 64], [0; 64]];

/// The byte 0x01 that follows the data.
pub(super) const MARKER: &Pattern = &{
    let mut pattern = [[0; 64]; 2];
    pattern[1][0] = 1;
    pattern
};

/// Word `i` of a pattern, for data of `len` bytes.
#[inline(always)]
pub(super) fn window(pattern: &Pattern, len: usize, i: usize) -> &Block {
    &pattern.as_flattened()[64 - len % 64..].as_chunks().0[i]
}
