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
/// share a port with AES, so batches gain.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mix_turned<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    const HIGH: &Block = &(u128::MAX << 64).to_le_bytes();
    const EVEN: &Block = &columns([2, 0, 2, 0]);
    const ODD: &Block = &columns([3, 1, 3, 1]);
    let (a, b) = (s[0].blend(s[2], HIGH), s[2].blend(s[0], HIGH));
    let (c, d) = (s[1].blend(s[3], HIGH), s[3].blend(s[1], HIGH));
    // The compiler makes one SHUFPS of each line.
    s[0] = b.shuffle(ODD).zip_low64(d.shuffle(ODD));
    s[1] = a.shuffle(EVEN).zip_low64(c.shuffle(EVEN));
    s[2] = c.shuffle(ODD).zip_low64(a.shuffle(ODD));
    s[3] = d.shuffle(EVEN).zip_low64(b.shuffle(EVEN));
    s
}
