//! The cipher calls of a construction, side by side.
//!
//! Keys are expanded on the fly, a step ahead of the rounds. Where calls share a key, the compiler
//! merges their schedules.

use crate::constants::{AES_128_KEYS, RIJNDAEL_KEYS};
use aes_round::__internal::{Block, Interleaved, KeyStep, Lanes, Words, sub_shift, xor};
use aes_round::unroll;
use rijndael256::__internal::{ROUNDS, next_round_key, round};

/// `E(key, x)` for each pair: AES-128 or AES-256, as the keys have one word or two.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn e<L: Lanes, const K: usize, const N: usize>(
    lanes: L,
    calls: [([L::Word; K], L::Word); N],
) -> [L::Word; N] {
    let (lanes, rounds) = (Interleaved::<L, N>(lanes), 6 + 4 * K);
    let (mut key, mut state) = ([lanes.zero(); K], lanes.zero());
    for n in 0..N {
        for i in 0..K {
            key[i].0[n] = calls[n].0[i];
        }
        state.0[n] = calls[n].1;
    }
    state = state ^ key[0];
    if K == 2 {
        state = sub_shift([state])[0].mix_xor(key[1]);
    }
    unroll!(lanes, 7 + 3 * K, |i| {
        let (r, step) = (K + i, KeyStep::new(K, K + i));
        let [column, s] = sub_shift([step.input(key[K - 1]), state]);
        let next = step.output(lanes, key[0], column);
        key[0] = key[K - 1];
        key[K - 1] = next;
        state = if r < rounds { s.mix_xor(next) } else { s.xor(next) };
    });
    state.0
}

/// `F(key, x) = E(key, x) + x` for each pair.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn f<L: Lanes, const K: usize, const N: usize>(
    lanes: L,
    calls: [([L::Word; K], L::Word); N],
) -> [L::Word; N] {
    let mut y = e(lanes, calls);
    for n in 0..N {
        y[n] = y[n] ^ calls[n].1;
    }
    y
}

/// Rijndael-256 of `x` under `key`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn rijndael<L: Lanes>(lanes: L, mut key: [L::Word; 2], x: [L::Word; 2]) -> [L::Word; 2] {
    let mut state = xor(x, key);
    unroll!(lanes, ROUNDS, |i| {
        key = next_round_key(lanes, i + 1, key);
        state = round(i + 1, state, key);
    });
    state
}

/// `P_first(x[0])`, `P_(first + 1)(x[1])` and so on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn wide_p<L: Lanes, const N: usize>(
    lanes: L,
    first: usize,
    mut x: [[L::Word; 2]; N],
) -> [[L::Word; 2]; N] {
    let keys = &RIJNDAEL_KEYS[first - 1..];
    let mut state = [fixed(lanes, keys, 0), fixed::<L, N, 30>(lanes, keys, 1)];
    for n in 0..N {
        [state[0].0[n], state[1].0[n]] = xor([state[0].0[n], state[1].0[n]], x[n]);
    }
    unroll!(lanes, ROUNDS, |i| {
        state = round(i + 1, state, [fixed(lanes, keys, 2 * i + 2), fixed(lanes, keys, 2 * i + 3)]);
    });
    for n in 0..N {
        x[n] = [state[0].0[n], state[1].0[n]];
    }
    x
}

/// `p_first(x[0])`, `p_(first + 1)(x[1])` and so on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn narrow_p<L: Lanes, const N: usize>(
    lanes: L,
    first: usize,
    x: [L::Word; N],
) -> [L::Word; N] {
    let keys = &AES_128_KEYS[first - 1..];
    let mut state = Words(x) ^ fixed(lanes, keys, 0);
    unroll!(lanes, 9, |i| state = sub_shift([state])[0].mix_xor(fixed(lanes, keys, i + 1)));
    sub_shift([state])[0].xor(fixed(lanes, keys, 10)).0
}

/// Block `index` of each of the first `N` expanded keys.
#[cfg_attr(not(debug_assertions), inline(always))]
fn fixed<L: Lanes, const N: usize, const BLOCKS: usize>(
    lanes: L,
    keys: &[[Block; BLOCKS]],
    index: usize,
) -> Words<L::Word, N> {
    let mut words = [lanes.zero(); N];
    for n in 0..N {
        words[n] = lanes.splat(&keys[n][index]);
    }
    Words(words)
}
