//! The mix of 32-bit columns that ends a round, for two or four blocks.

use aes_round::__internal::Word;

/// For each column of a state of so many blocks, the one that takes its place.
pub(crate) const fn mixed_columns(blocks: usize) -> &'static [u8] {
    match blocks {
        2 => &[0, 4, 1, 5, 2, 6, 3, 7],
        _ => &[3, 11, 7, 15, 8, 0, 12, 4, 9, 1, 13, 5, 2, 10, 6, 14],
    }
}

/// The order of [`mixed_columns`], with one block in each word.
#[inline(always)]
pub(crate) fn mix<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    let [a, b] = zip(s[0], s[1]);
    if const { B == 2 } {
        [s[0], s[1]] = [a, b];
    } else {
        let [c, d] = zip(s[2], s[3]);
        [s[1], s[2]] = zip(c, a);
        [s[3], s[0]] = zip(b, d);
    }
    s
}

#[inline(always)]
pub(crate) fn unmix<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    if const { B == 2 } {
        [s[0], s[1]] = unzip(s[0], s[1]);
    } else {
        let ([c, a], [b, d]) = (unzip(s[1], s[2]), unzip(s[3], s[0]));
        [s[0], s[1]] = unzip(a, b);
        [s[2], s[3]] = unzip(c, d);
    }
    s
}

#[inline(always)]
fn zip<W: Word>(x: W, y: W) -> [W; 2] {
    [x.zip_low32(y), x.zip_high32(y)]
}

/// Three zips of eight columns are the identity, so two undo one. The compiler merges them.
#[inline(always)]
fn unzip<W: Word>(x: W, y: W) -> [W; 2] {
    let [x, y] = zip(x, y);
    zip(x, y)
}
