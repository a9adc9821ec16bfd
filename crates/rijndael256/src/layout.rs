//! How the 32 bytes of a state lie in two words.
//!
//! Rijndael-256 shifts its rows across eight columns, and an AES round only across four. A
//! *rearrangement* before the AES round makes up the difference.

use aes_round::__internal::{Bytes16, Word};

/// An order of the bytes in which two AES rounds and a rearrangement make one round of Rijndael-256.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// As in memory, which the key schedule needs.
    Plain,
    /// Even columns in one word and odd ones in the other, with rows in the order 1, 2, 3, 0.
    ///
    /// MixColumns commutes with that rotation, and the bytes that change words then come in
    /// aligned pairs, which x86 blends cheaply.
    Split,
}

impl Layout {
    const fn place(self, byte: usize) -> usize {
        let (column, row) = (byte / 4, byte % 4);
        match self {
            Self::Plain => byte,
            Self::Split => 16 * (column % 2) + 4 * (column / 2) + (row + 3) % 4,
        }
    }

    /// What must come before each AES round of encryption.
    pub const fn forward(self) -> Rearrangement {
        Rearrangement::new(self.sources(self, false))
    }

    pub(crate) const fn inverse(self) -> Rearrangement {
        Rearrangement::new(self.sources(self, true))
    }

    /// For each byte that enters an AES round in the layout `next`, its place in this one.
    ///
    /// Row `r` must move left by `wide[r]` of eight columns, and the AES round will move byte `r`
    /// of each column by `narrow[r]` of four.
    pub(crate) const fn sources(self, next: Self, inverse: bool) -> [u8; 32] {
        let (wide, narrow) =
            if inverse { ([0, 7, 5, 4], [0, 3, 2, 1]) } else { ([0, 1, 3, 4], [0, 1, 2, 3]) };
        let (mut sources, mut byte) = ([0; 32], 0);
        while byte < 32 {
            let (to, from) = (next.place(byte), self.place((byte + 4 * wide[byte % 4]) % 32));
            sources[to / 16 * 16 + (to + 4 * narrow[to % 4]) % 16] = from as u8;
            byte += 1;
        }
        sources
    }

    /// For each byte in memory, its place in this layout.
    pub(crate) const fn places(self) -> [u8; 32] {
        let (mut places, mut byte) = ([0; 32], 0);
        while byte < 32 {
            places[byte] = self.place(byte) as u8;
            byte += 1;
        }
        places
    }
}

/// Bytes that change words, and then the order within each word.
#[derive(Debug)]
pub struct Rearrangement {
    exchanged: Bytes16,
    orders: [Bytes16; 2],
}

impl Rearrangement {
    const fn new(sources: [u8; 32]) -> Self {
        let (mut exchanged, mut orders, mut to) = ([0; 16], [[0; 16]; 2], 0);
        while to < 32 {
            let from = sources[to] as usize;
            orders[to / 16][to % 16] = from as u8 % 16;
            exchanged[from % 16] = if from / 16 == to / 16 { 0 } else { 0xff };
            to += 1;
        }
        Self { exchanged, orders }
    }

    #[inline(always)]
    pub(crate) fn apply<W: Word>(&self, state: [W; 2]) -> [W; 2] {
        W::exchange(state, &self.exchanged, &self.orders)
    }
}

/// The even columns of a word and then the odd ones, with their rows rotated; and the way back.
const SORTED: Bytes16 = [1, 2, 3, 0, 9, 10, 11, 8, 5, 6, 7, 4, 13, 14, 15, 12];
const UNSORTED: Bytes16 = [3, 0, 1, 2, 11, 8, 9, 10, 7, 4, 5, 6, 15, 12, 13, 14];

/// From [`Layout::Plain`] to [`Layout::Split`].
#[inline(always)]
pub(crate) fn split<W: Word>([a, b]: [W; 2]) -> [W; 2] {
    let (a, b) = (a.shuffle(&SORTED), b.shuffle(&SORTED));
    [a.zip_low64(b), a.zip_high64(b)]
}

/// Undoes [`split`].
#[inline(always)]
pub(crate) fn unsplit<W: Word>([even, odd]: [W; 2]) -> [W; 2] {
    [even.zip_low64(odd).shuffle(&UNSORTED), even.zip_high64(odd).shuffle(&UNSORTED)]
}

/// From [`Layout::Plain`] to [`Layout::Split`], at compile time.
pub const fn split_bytes(plain: [Bytes16; 2]) -> [Bytes16; 2] {
    let (mut split, mut byte) = (plain, 0);
    while byte < 32 {
        split.as_flattened_mut()[Layout::Split.place(byte)] = plain.as_flattened()[byte];
        byte += 1;
    }
    split
}
