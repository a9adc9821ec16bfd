//! A round of Haraka v2, as in section 2.1 of its paper: two AES layers, and a mix of the columns.

use crate::constants::RC;
use crate::mix::mix;
use aes_round::__internal::{Bytes16, Lanes, Word, sub_shift};
use aes_round::array;

/// Round `t` on `B` blocks.
#[inline(always)]
pub(crate) fn round<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    s: [L::Word; B],
) -> [L::Word; B] {
    mix(aes(aes(s, rc.layer(lanes, 2 * t)), rc.layer(lanes, 2 * t + 1)))
}

/// One AES round on each block.
#[inline(always)]
pub(crate) fn aes<W: Word, const B: usize>(s: [W; B], keys: [W; B]) -> [W; B] {
    let begun = sub_shift(s);
    array!(|j| begun[j].mix_xor(keys[j]))
}

/// A table of round constants.
pub(crate) trait Constants: Copy {
    fn table(&self) -> &[Bytes16];

    /// The constants that the backend's form of Haraka-512 rearranges, if that has been done.
    #[inline(always)]
    fn rearranged(&self) -> Option<&[Bytes16]> {
        None
    }

    /// Those of AES layer `index`, one for each block.
    #[inline(always)]
    fn layer<L: Lanes, const B: usize>(self, lanes: L, index: usize) -> [L::Word; B] {
        array!(|j| lanes.splat(&self.table()[B * index + j]))
    }
}

/// The paper's constants, as a type so that the compiler knows them.
#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Constants for Standard {
    #[inline(always)]
    fn table(&self) -> &[Bytes16] {
        &RC
    }
}

impl Constants for &[Bytes16; 40] {
    #[inline(always)]
    fn table(&self) -> &[Bytes16] {
        *self
    }
}
