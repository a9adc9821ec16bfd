//! The constructions on fixed permutations: `Z = compress(V, M)`.
//!
//! The names are those of the repository's `docs/aes-hashes.md`, which defines each function.

use crate::ciphers::{OneWord, narrow_p, wide_p};
use crate::field::{double_wide, weighted_sum};
use aes_round::__internal::{Lanes, Word, columns, xor};
use aes_round::unroll;

#[inline(always)]
pub(crate) fn lane_star<L: Lanes>(
    lanes: L,
    [v1, v2]: [OneWord<L>; 2],
    [m1, m2, m3, m4]: [OneWord<L>; 4],
) -> [OneWord<L>; 2] {
    let w1 = [v1 ^ m1 ^ m2 ^ m3 ^ m4, v2 ^ m1 ^ m3];
    let w2 = [v1 ^ v2 ^ m1 ^ m3 ^ m4, v1 ^ m2 ^ m3];
    let w3 = [v1 ^ v2 ^ m1 ^ m2 ^ m3, v1 ^ m1 ^ m4];
    let (v, m12, m34) = ([v1, v2], [m1, m2], [m3, m4]);
    // All six calls at once, if the registers hold three words for each.
    let (left, right) = if const { L::TUNING.group_lanes(3) >= 6 } {
        let [y1, y2, y3, y4, y5, y6] = wide_p(lanes, 1, [w1, w2, w3, v, m12, m34]);
        ([y1, y2, y3], [y4, y5, y6])
    } else {
        (wide_p(lanes, 1, [w1, w2, w3]), wide_p(lanes, 4, [v, m12, m34]))
    };
    sum(wide_p(lanes, 7, [sum(left), sum(right)]))
}

#[inline(always)]
pub(crate) fn lp231<L: Lanes>(lanes: L, v: [OneWord<L>; 2], m: [OneWord<L>; 2]) -> [OneWord<L>; 2] {
    let [y1, y2] = wide_p(lanes, 1, [v, m]);
    let [y3] = wide_p(lanes.one(), 3, [sum([v, double_wide(lanes.one(), m), y1, y2])]);
    sum([v, m, double_wide(lanes.one(), sum([y1, double_wide(lanes.one(), y2), y3]))])
}

#[inline(always)]
pub(crate) fn lp362<L: Lanes>(
    lanes: L,
    [u0, u1]: [OneWord<L>; 2],
    [u2]: [OneWord<L>; 1],
) -> [OneWord<L>; 2] {
    let [u3, u4, u5] = narrow_p(lanes, 1, [u0, u1, u2]);
    let u = [u0, u1, u2, u3, u4, u5];
    let [u6, u7] =
        narrow_p(lanes, 4, [weighted_sum(lanes.one(), 0, &u), weighted_sum(lanes.one(), 1, &u)]);
    let [u8] =
        narrow_p(lanes, 6, [weighted_sum(lanes.one(), 2, &[u0, u1, u2, u3, u4, u5, u6, u7])]);
    let u = [u0, u1, u2, u3, u4, u5, u6, u7, u8];
    [weighted_sum(lanes.one(), 3, &u), weighted_sum(lanes.one(), 4, &u)]
}

#[inline(always)]
pub(crate) fn luffa_star<L: Lanes>(
    lanes: L,
    v: [OneWord<L>; 6],
    m: [OneWord<L>; 2],
) -> [OneWord<L>; 6] {
    let (v1, v2, v3) = ([v[0], v[1]], [v[2], v[3]], [v[4], v[5]]);
    let t = d(sum([v1, v2, v3]));
    let [z1, z2, z3] =
        wide_p(lanes, 1, [sum([v1, t, m]), sum([v2, t, d(m)]), sum([v3, t, d(d(m))])]);
    [z1[0], z1[1], z2[0], z2[1], z3[0], z3[1]]
}

#[inline(always)]
pub(crate) fn luffa_star_output<L: Lanes>(lanes: L, v: [OneWord<L>; 6]) -> [OneWord<L>; 2] {
    let z = luffa_star(lanes, v, [lanes.one().zero(); 2]);
    [z[0] ^ z[2] ^ z[4], z[1] ^ z[3] ^ z[5]]
}

/// Luffa's doubling: the columns become `a7, a0+a7, a1, a2+a7, a3+a7, a4, a5, a6`.
#[inline(always)]
fn d<W: Word>([low, high]: [W; 2]) -> [W; 2] {
    [
        low.shuffle(&const { columns([4, 0, 1, 2]) })
            ^ high.shuffle(&const { columns([3, 3, 4, 3]) }),
        low.shuffle(&const { columns([3, 4, 4, 4]) })
            ^ high.shuffle(&const { columns([3, 0, 1, 2]) }),
    ]
}

#[inline(always)]
pub(crate) fn shrimpton_stam<L: Lanes>(
    lanes: L,
    v: [OneWord<L>; 2],
    m: [OneWord<L>; 2],
) -> [OneWord<L>; 2] {
    let [y1, y2] = wide_p(lanes, 1, [v, m]);
    let a = xor(y1, v);
    xor(wide_p(lanes.one(), 3, [sum([a, y2, m])])[0], a)
}

#[inline(always)]
fn sum<W: Word, const N: usize>(terms: [[W; 2]; N]) -> [W; 2] {
    let mut total = terms[0];
    unroll!(N - 1, |i| total = xor(total, terms[i + 1]));
    total
}
