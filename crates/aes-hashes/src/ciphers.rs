//! The cipher calls of a construction, side by side in the lanes of as few registers as hold them.
//!
//! Keys are expanded on the fly, a step ahead of the rounds. Where registers have the same keys,
//! the compiler merges their schedules, and it drops the registers that hold no call.

use crate::constants::{AES_128_KEYS, RIJNDAEL_KEYS};
use aes_round::__internal::{
    Bytes16, Interleaved, KeySchedule, Lanes, OneLane, Word, Words, sub_shift,
};
use aes_round::{array, inline, rounds};
use rijndael256::__internal::{Layout, ROUND_KEYS, round, split_round};

/// One block in a register.
pub(crate) type OneWord<L> = <<L as Lanes>::One as Lanes>::Word;

/// `E(key, x)` for each pair: AES-128 or AES-256, as the keys have one word or two.
#[inline(always)]
pub(crate) fn e<L: Lanes, const K: usize, const N: usize>(
    lanes: L,
    calls: [([OneWord<L>; K], OneWord<L>); N],
) -> [OneWord<L>; N] {
    let (lanes, rounds) = (Interleaved::<L, N>(lanes), 6 + 4 * K);
    let key: [_; K] = array!(|i| pack(lanes, array!(|n| calls[n].0[i])));
    let mut schedule = KeySchedule::new::<Interleaved<L, N>, N>(key);
    let mut state = pack(lanes, array!(|n| calls[n].1)) ^ key[0];
    if K == 2 {
        state = sub_shift([state])[0].mix_xor(key[1]);
    }
    rounds!(L, 7 + 3 * K, |i| {
        let r = K + i;
        let [column, s] = sub_shift([schedule.input(r), state]);
        let next = schedule.output(lanes, r, column);
        state = if r < rounds { s.mix_xor(next) } else { s.xor(next) };
    });
    unpack(lanes, state)
}

/// `F(key, x) = E(key, x) + x` for each pair.
#[inline(always)]
pub(crate) fn f<L: Lanes, const K: usize, const N: usize>(
    lanes: L,
    calls: [([OneWord<L>; K], OneWord<L>); N],
) -> [OneWord<L>; N] {
    let y = e(lanes, calls);
    array!(|n| y[n] ^ calls[n].1)
}

/// Rijndael-256 of `x` under `key`.
#[inline(always)]
pub(crate) fn rijndael<L: Lanes>(
    lanes: L,
    mut key: [OneWord<L>; 2],
    mut x: [OneWord<L>; 2],
) -> [OneWord<L>; 2] {
    let (lanes, mut schedule) = (lanes.one(), KeySchedule::new::<L::One, 1>(key));
    rounds!(L, ROUND_KEYS, |r| {
        if r > 0 {
            key = schedule.round_key(lanes, r);
        }
        x = round::<_, false>(lanes, const { &Layout::Plain.forward() }, r, x, key);
    });
    x
}

/// `P_first(x[0])`, `P_(first + 1)(x[1])` and so on, where `P_i` is Rijndael-256 under fixed key `i`.
#[inline(always)]
pub(crate) fn wide_p<L: Lanes, const N: usize>(
    lanes: L,
    first: usize,
    x: [[OneWord<L>; 2]; N],
) -> [[OneWord<L>; 2]; N] {
    let (lanes, keys) = (Interleaved::<L, N>(lanes), &RIJNDAEL_KEYS[first - 1..]);
    let mut state = array!(|i| pack(lanes, array!(|n| x[n][i])));
    rounds!(L, ROUND_KEYS, |r| {
        let key = [fixed(lanes, keys, 2 * r), fixed(lanes, keys, 2 * r + 1)];
        state = split_round::<_, false>(lanes, r, state, key);
    });
    let (low, high) = (unpack(lanes, state[0]), unpack(lanes, state[1]));
    array!(|n| [low[n], high[n]])
}

/// `p_first(x[0])`, `p_(first + 1)(x[1])` and so on, where `p_i` is AES-128 under fixed key `i`.
#[inline(always)]
pub(crate) fn narrow_p<L: Lanes, const N: usize>(
    lanes: L,
    first: usize,
    x: [OneWord<L>; N],
) -> [OneWord<L>; N] {
    let (lanes, keys) = (Interleaved::<L, N>(lanes), &AES_128_KEYS[first - 1..]);
    let mut state = pack(lanes, x) ^ fixed(lanes, keys, 0);
    rounds!(L, 9, |i| state = sub_shift([state])[0].mix_xor(fixed(lanes, keys, i + 1)));
    unpack(lanes, sub_shift([state])[0].xor(fixed(lanes, keys, 10)))
}

/// Block `index` of each of the first `N` expanded keys.
#[inline(always)]
fn fixed<L: Lanes, const N: usize, const BLOCKS: usize>(
    lanes: Interleaved<L, N>,
    keys: &[[Bytes16; BLOCKS]],
    index: usize,
) -> Words<L::Word, N> {
    lanes.gather(inline!(|n| keys[n.min(N - 1)][index]))
}

/// `words[n]` in lane `n`. Spare lanes repeat the last.
#[inline(always)]
fn pack<L: Lanes, const N: usize>(
    lanes: Interleaved<L, N>,
    words: [OneWord<L>; N],
) -> Words<L::Word, N> {
    lanes.gather(inline!(|n| lanes.one().store(words[n.min(N - 1)])))
}

/// The first `N` lanes.
#[inline(always)]
fn unpack<L: Lanes, const N: usize>(
    lanes: Interleaved<L, N>,
    packed: Words<L::Word, N>,
) -> [OneWord<L>; N] {
    let mut words = array!(|_| lanes.one().zero());
    packed.scatter(inline!(|n, block| {
        if n < N {
            words[n] = lanes.one().splat(&block)
        }
    }));
    words
}
