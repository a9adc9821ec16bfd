//! The constructions that put the state or the message into a key: `Z = compress(V, M)`.

use crate::ciphers::{e, f, rijndael};
use crate::constants::c;
use crate::field::{multiply, weighted_sum};
use aes_round::__internal::{OneLane, Word, xor};

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn abreast_dm<L: OneLane>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    [m]: [L::Word; 1],
) -> [L::Word; 2] {
    let not_v2 = v2 ^ lanes.splat(&[0xff; 16]);
    xor(e(lanes, [([v2, m], v1), ([m, v1], not_v2)]), [v1, v2])
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn davies_meyer<L: OneLane>(lanes: L, v: [L::Word; 2], m: [L::Word; 2]) -> [L::Word; 2] {
    xor(rijndael(lanes, m, v), v)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn hirose<L: OneLane>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    [m]: [L::Word; 1],
) -> [L::Word; 2] {
    f(lanes, [([v2, m], v1), ([v2, m], v1 ^ lanes.splat(c(1)))])
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn knudsen_preneel<L: OneLane>(
    lanes: L,
    [v1, v2, v3, v4]: [L::Word; 4],
    [m1, m2]: [L::Word; 2],
) -> [L::Word; 4] {
    f(
        lanes,
        [
            ([v2, v3], v1 ^ lanes.splat(c(1))),
            ([m1, m2], v4 ^ lanes.splat(c(2))),
            ([v1 ^ v2 ^ m2, v2 ^ v3 ^ v4 ^ m1], v3 ^ m1 ^ lanes.splat(c(3))),
            ([v1 ^ v4 ^ m1 ^ m2, v2 ^ v4 ^ m2], v1 ^ v3 ^ m1 ^ m2 ^ lanes.splat(c(4))),
        ],
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn knudsen_preneel_output<L: OneLane>(
    lanes: L,
    [v1, v2, v3, v4]: [L::Word; 4],
) -> [L::Word; 2] {
    hirose(lanes, hirose(lanes, [v1, v2], [v3]), [v4])
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mdc2<L: OneLane>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    [m]: [L::Word; 1],
) -> [L::Word; 2] {
    const HIGH: &[u8; 16] = &(u128::MAX << 64).to_le_bytes();
    let [a, b] = f(lanes, [([v1], m), ([v2], m)]);
    [a.blend(b, HIGH), b.blend(a, HIGH)]
}

/// MJH, and MJH-Double where the block has two words.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn mjh<L: OneLane, const M: usize>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    m: [L::Word; M],
) -> [L::Word; 2] {
    let x = v1 ^ v2;
    let [z1, y] = f(lanes, [(m, x), (m, x ^ lanes.splat(c(1)))]);
    [z1, weighted_sum(lanes, 1, &[v1, y])]
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn qpb<L: OneLane>(lanes: L, [v1, v2]: [L::Word; 2], [m]: [L::Word; 1]) -> [L::Word; 2] {
    let [z1] = f(lanes, [([v1, m], v2)]);
    [z1, multiply(lanes, z1, multiply(lanes, v1, z1) ^ m) ^ v2]
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn peyrin1<L: OneLane>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    [m]: [L::Word; 1],
) -> [L::Word; 2] {
    peyrin(lanes, [([v2], v1), ([m], v2), ([v1 ^ v2], m), ([m], v1), ([v2], v1)])
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn peyrin2<L: OneLane>(
    lanes: L,
    [v1, v2]: [L::Word; 2],
    [m1, m2]: [L::Word; 2],
) -> [L::Word; 2] {
    peyrin(lanes, [([v2, m1], v1), ([v2, m2], v1), ([m1, m2], v1), ([v2, m1], v1), ([m1, m2], v2)])
}

/// Adds `c_i` to the block of call `i`, and sums the results in two overlapping triples.
#[cfg_attr(not(debug_assertions), inline(always))]
fn peyrin<L: OneLane, const K: usize>(
    lanes: L,
    mut calls: [([L::Word; K], L::Word); 5],
) -> [L::Word; 2] {
    for i in 0..5 {
        calls[i].1 = calls[i].1 ^ lanes.splat(c(i + 1));
    }
    let [y1, y2, y3, y4, y5] = f(lanes, calls);
    [y1 ^ y2 ^ y3, y3 ^ y4 ^ y5]
}
