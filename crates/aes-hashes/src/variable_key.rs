//! The constructions that put the state or the message into a key: `Z = compress(V, M)`.
//!
//! The names are those of the repository's `docs/aes-hashes.md`, which defines each function.

use crate::ciphers::{OneWord, e, f, rijndael};
use crate::constants::c;
use crate::field::{multiply, weighted_sum};
use aes_round::__internal::{Lanes, Word, xor};
use aes_round::{array, unroll};

#[inline(always)]
pub(crate) fn abreast_dm<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    let not_v2 = v2 ^ lanes.one().splat(&[0xff; 16]);
    xor(e(lanes, [([v2, m], v1), ([m, v1], not_v2)]), [v1, v2])
}

#[inline(always)]
pub(crate) fn davies_meyer<L: Lanes>(
    lanes: L,
    v: [OneWord<L>; 2],
    m: [OneWord<L>; 2],
) -> [OneWord<L>; 2] {
    xor(rijndael(lanes, m, v), v)
}

#[inline(always)]
pub(crate) fn hirose<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    let c1 = lanes.one().splat(c(1));
    let [y1, y2] = e(lanes, [([v2, m], v1), ([v2, m], v1 ^ c1)]);
    // `f` would keep both inputs until the end. This keeps only `v1`, and so avoids a spill on x86.
    [y1 ^ v1, y2 ^ c1 ^ v1]
}

#[inline(always)]
pub(crate) fn knudsen_preneel<L: Lanes>(
    lanes: L,
    [v1, v2, v3, v4]: [OneWord<L>; 4],
    [m1, m2]: [OneWord<L>; 2],
) -> [OneWord<L>; 4] {
    f(
        lanes,
        [
            ([v2, v3], v1 ^ lanes.one().splat(c(1))),
            ([m1, m2], v4 ^ lanes.one().splat(c(2))),
            ([v1 ^ v2 ^ m2, v2 ^ v3 ^ v4 ^ m1], v3 ^ m1 ^ lanes.one().splat(c(3))),
            ([v1 ^ v4 ^ m1 ^ m2, v2 ^ v4 ^ m2], v1 ^ v3 ^ m1 ^ m2 ^ lanes.one().splat(c(4))),
        ],
    )
}

#[inline(always)]
pub(crate) fn knudsen_preneel_output<L: Lanes>(
    lanes: L,
    [v1, v2, v3, v4]: [OneWord<L>; 4],
) -> [OneWord<L>; 2] {
    hirose(lanes, hirose(lanes, [v1, v2], [v3]), [v4])
}

#[inline(always)]
pub(crate) fn mdc2<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    const HIGH: &[u8; 16] = &(u128::MAX << 64).to_le_bytes();
    let [a, b] = f(lanes, [([v1], m), ([v2], m)]);
    [a.blend(b, HIGH), b.blend(a, HIGH)]
}

/// MJH, and MJH-Double where the block has two words.
#[inline(always)]
pub(crate) fn mjh<L: Lanes, const M: usize>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    m: [OneWord<L>; M],
) -> [OneWord<L>; 2] {
    let x = v1 ^ v2;
    let [z1, y] = f(lanes, [(m, x), (m, x ^ lanes.one().splat(c(1)))]);
    [z1, weighted_sum(lanes.one(), 1, &[v1, y])]
}

#[inline(always)]
pub(crate) fn qpb<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    let [z1] = f(lanes, [([v1, m], v2)]);
    [z1, multiply(lanes.one(), z1, multiply(lanes.one(), v1, z1) ^ m) ^ v2]
}

#[inline(always)]
pub(crate) fn peyrin1<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    peyrin(lanes, [([v2], v1), ([m], v2), ([v1 ^ v2], m), ([m], v1), ([v2], v1)], [0, 1, 4, 3, 2])
}

#[inline(always)]
pub(crate) fn peyrin2<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m1, m2]: [OneWord<L>; 2],
) -> [OneWord<L>; 2] {
    peyrin(
        lanes,
        [([v2, m1], v1), ([v2, m2], v1), ([m1, m2], v1), ([v2, m1], v1), ([m1, m2], v2)],
        [0, 2, 3, 4, 1],
    )
}

/// Adds `c_i` to the block of call `i`, and sums the results in two overlapping triples.
///
/// In the given `order`, the first two pairs of calls have the same keys and share a schedule.
#[inline(always)]
fn peyrin<L: Lanes, const K: usize>(
    lanes: L,
    calls: [([OneWord<L>; K], OneWord<L>); 5],
    order: [usize; 5],
) -> [OneWord<L>; 2] {
    let ordered: [_; 5] = array!(|n| {
        let (key, x) = calls[order[n]];
        (key, x ^ lanes.one().splat(c(order[n] + 1)))
    });
    let results = f(lanes, ordered);
    let mut y = results;
    unroll!(5, |n| y[order[n]] = results[n]);
    let [y1, y2, y3, y4, y5] = y;
    [y1 ^ y2 ^ y3, y3 ^ y4 ^ y5]
}
