//! The mix of 32-bit columns that ends a round, for two or four blocks.

use aes_round::__internal::{Block, Word, columns};

/// Columns `0 4 1 5 2 6 3 7`, or `3 11 7 15 8 0 12 4 9 1 13 5 2 10 6 14`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mix<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    let [a, b] = zip(s[0], s[1]);
    if B == 2 {
        [s[0], s[1]] = [a, b];
    } else {
        let [c, d] = zip(s[2], s[3]);
        [s[1], s[2]] = zip(c, a);
        [s[3], s[0]] = zip(b, d);
    }
    s
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn unmix<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    if B == 2 {
        [s[0], s[1]] = unzip(s[0], s[1]);
    } else {
        let ([c, a], [b, d]) = (unzip(s[1], s[2]), unzip(s[3], s[0]));
        [s[0], s[1]] = unzip(a, b);
        [s[2], s[3]] = unzip(c, d);
    }
    s
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn zip<W: Word>(x: W, y: W) -> [W; 2] {
    [x.zip_low32(y), x.zip_high32(y)]
}

/// Three zips of eight columns are the identity, and the compiler merges these two.
#[cfg_attr(not(debug_assertions), inline(always))]
fn unzip<W: Word>(x: W, y: W) -> [W; 2] {
    let [x, y] = zip(x, y);
    zip(x, y)
}

/// Exchanges the halves of blocks 2 and 3, which commutes with an AES round.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn turn<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    for j in 2..B {
        s[j] = s[j].shuffle(&const { columns([2, 3, 0, 1]) });
    }
    s
}

/// [`mix`] of four blocks, from and to their [`turn`]ed form.
///
/// It takes four blends and four shuffles where `mix` takes eight shuffles. On x86 the shuffles
/// have two ports, and share one of them with AES.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mix_turned<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    const HIGH: &Block = &(u128::MAX << 64).to_le_bytes();
    const EVEN: i32 = 0b00_10_00_10;
    const ODD: i32 = 0b01_11_01_11;
    let (a, b) = (s[0].blend(s[2], HIGH), s[2].blend(s[0], HIGH));
    let (c, d) = (s[1].blend(s[3], HIGH), s[3].blend(s[1], HIGH));
    s[0] = b.pick32::<ODD>(d);
    s[1] = a.pick32::<EVEN>(c);
    s[2] = c.pick32::<ODD>(a);
    s[3] = d.pick32::<EVEN>(b);
    s
}
