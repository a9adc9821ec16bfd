//! A round of Rijndael-256 as two AES rounds and a rearrangement.
//!
//! With a word for each half of the state, its blends and shuffles set the speed, and not the AES rounds.

use crate::layout::{Layout, Rearrangement, split, unsplit};
use aes_round::__internal::{Lanes, Order, Word, inv_sub_shift, sub_shift, xor};

pub(crate) const ROUNDS: usize = 14;
/// One for each round, and one before the first.
pub const ROUND_KEYS: usize = ROUNDS + 1;

const FORWARD: &Rearrangement = &Layout::Split.forward();
const INVERSE: &Rearrangement = &Layout::Split.inverse();

/// Round `r` in either direction, where round 0 only adds its key.
///
/// Each but the last ends with the rearrangement that the next one needs.
#[inline(always)]
pub fn round<L: Lanes, const DECRYPT: bool>(
    lanes: L,
    moves: &Rearrangement,
    r: usize,
    mut state: [L::Word; 2],
    key: [L::Word; 2],
) -> [L::Word; 2] {
    // After the rearrangement, the XOR lands next to the round that can absorb it.
    let key_later = L::TUNING.free_xor_before_round && r < ROUNDS;
    let [k0, k1] = if key_later { [lanes.zero(), lanes.zero()] } else { key };
    state = if r == 0 {
        xor(state, [k0, k1])
    } else if DECRYPT {
        let [a, b] = inv_sub_shift(state);
        if r < ROUNDS { [a.mix_xor(k0), b.mix_xor(k1)] } else { [a.xor(k0), b.xor(k1)] }
    } else {
        let [a, b] = sub_shift(state);
        if r < ROUNDS { [a.mix_xor(k0), b.mix_xor(k1)] } else { [a.xor(k0), b.xor(k1)] }
    };
    if r < ROUNDS {
        state = moves.apply(state);
    }
    if key_later { xor(state, moves.apply(key)) } else { state }
}

/// [`round`] with keys in [`Layout::Split`]. Round 0 takes a plain block, and the last gives one.
#[inline(always)]
pub fn split_round<L: Lanes, const DECRYPT: bool>(
    lanes: L,
    r: usize,
    state: [L::Word; 2],
    key: [L::Word; 2],
) -> [L::Word; 2] {
    let state = if r == 0 { split(state) } else { state };
    let state = round::<L, DECRYPT>(lanes, if DECRYPT { INVERSE } else { FORWARD }, r, state, key);
    if r == ROUNDS { unsplit(state) } else { state }
}

/// [`split_round`] on packed states, where the rearrangement is one instruction.
///
/// Here it starts its round, and the first and the last change the layout on their way.
#[inline(always)]
pub fn packed_round<W: Word, const DECRYPT: bool>(r: usize, state: W, key: W) -> W {
    use Layout::{Plain, Split};
    let plain = const { &Order::new(1, &Split.places()) };
    let state = state.permute(match r {
        0 => return state ^ key.permute(plain),
        1 => const { &Order::new(1, &Plain.sources(Split, DECRYPT)) },
        ROUNDS => const { &Order::new(1, &Split.sources(Plain, DECRYPT)) },
        _ => const { &Order::new(1, &Split.sources(Split, DECRYPT)) },
    });
    match (DECRYPT, r) {
        (false, ROUNDS) => sub_shift([state])[0].xor(key.permute(plain)),
        (true, ROUNDS) => inv_sub_shift([state])[0].xor(key.permute(plain)),
        (false, _) => sub_shift([state])[0].mix_xor(key),
        (true, _) => inv_sub_shift([state])[0].mix_xor(key),
    }
}
