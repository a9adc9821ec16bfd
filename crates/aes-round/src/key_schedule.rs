//! The key expansion of FIPS 197, four columns at a time.
//!
//! With one column copied into all four, ShiftRows does nothing and a last round is SubWord. That
//! works on every backend and in every lane, which `AESKEYGENASSIST` does not.

use crate::lanes::{Block, Lanes, Word, columns};
use crate::round::SubShifted;

/// Rcon for as many rounds as Rijndael has.
pub const RCON: [u8; 14] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c, 0xd8, 0xab, 0x4d];

/// One step of an expansion, which makes the next four columns.
///
/// It comes in two parts, so that its S-boxes can share a [`sub_shift`](crate::round::sub_shift)
/// with those of the round that needs the key.
#[derive(Clone, Copy, Debug)]
pub struct KeyStep {
    /// Present where the step has RotWord and Rcon.
    rcon: Option<u8>,
    key_blocks: usize,
}

impl KeyStep {
    /// The step that makes block `index` of the expansion of a key of `key_blocks` blocks.
    #[inline(always)]
    pub const fn new(key_blocks: usize, index: usize) -> Self {
        Self {
            key_blocks,
            rcon: if index.is_multiple_of(key_blocks) {
                Some(RCON[index / key_blocks - 1])
            } else {
                None
            },
        }
    }

    /// What goes through the S-box, from the block just before the new one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn input<W: Word>(self, previous: W) -> W {
        const ROTATED: &Block = &[13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12];
        previous.shuffle(if self.rcon.is_some() { ROTATED } else { &const { columns([3; 4]) } })
    }

    /// The new block, from the block one key length before it and from `S` of the input.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn output<L: Lanes>(
        self,
        lanes: L,
        older: L::Word,
        substituted: SubShifted<L::Word>,
    ) -> L::Word {
        // Each column becomes the sum of itself and those before it.
        let sums = older ^ older.shuffle(&const { columns([4, 0, 1, 2]) });
        let sums = sums ^ sums.shuffle(&const { columns([4, 4, 0, 1]) });
        let rcon = u128::from(self.rcon.unwrap_or(0)) * 0x1_0000_0001_0000_0001_0000_0001;
        let rcon = lanes.splat(&rcon.to_le_bytes());
        // In a longer key the sums are ready a step early, so the round's own XOR can add them.
        if self.key_blocks > 1 {
            substituted.xor(sums ^ rcon)
        } else {
            sums ^ substituted.xor(rcon)
        }
    }
}
