//! The two permutations. A round is two AES layers and a mix of the 32-bit columns.

use crate::constants::RC;
use crate::mix::{mix, mix_turned, turn, unmix};
use aes_round::__internal::{Block, Depth, Lanes, Word, inv_sub_shift, sub_shift, xor};
use perm_hash::__internal::Rounds;

pub(crate) const PI_256: Pi<Standard, 2, 5> = Pi(Standard);
pub(crate) const PI_512: Pi<Standard, 4, 5> = Pi(Standard);
pub(crate) const PI_256_R6: Pi<Standard, 2, 6> = Pi(Standard);
pub(crate) const PI_512_R6: Pi<Standard, 4, 6> = Pi(Standard);

/// `T` rounds on `B` blocks, with the constants `C`.
#[derive(Clone, Copy)]
pub(crate) struct Pi<C, const B: usize, const T: usize>(pub(crate) C);

/// The paper's constants, as a type so that the compiler knows them.
#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl AsRef<[Block]> for Standard {
    #[inline(always)]
    fn as_ref(&self) -> &[Block] {
        &RC
    }
}

impl<C: AsRef<[Block]> + Copy, const B: usize, const T: usize> Pi<C, B, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keys<L: Lanes>(self, lanes: L, layer: usize) -> [L::Word; B] {
        let mut keys = [lanes.zero(); B];
        for j in 0..B {
            keys[j] = lanes.splat(&self.0.as_ref()[B * layer + j]);
        }
        keys
    }
}

impl<C: AsRef<[Block]> + Copy, const B: usize, const T: usize> Rounds<B> for Pi<C, B, T> {
    const ROUNDS: usize = T;
    const PASSES: usize = if B == 2 { T - 1 } else { T };
    const DEPTH: Depth =
        if B == 2 { Depth { of_16: 6, of_32: 8 } } else { Depth { of_16: 3, of_32: 4 } };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round<L: Lanes>(self, lanes: L, t: usize, s: [L::Word; B]) -> [L::Word; B] {
        if const { B == 4 && !L::KEY_FIRST && !L::BITSLICED } {
            let s = aes(if t == 0 { turn(s) } else { s }, turn(self.keys(lanes, 2 * t)));
            let s = mix_turned(aes(s, turn(self.keys(lanes, 2 * t + 1))));
            return if t + 1 == T { turn(s) } else { s };
        }
        let s = aes(s, self.keys(lanes, 2 * t));
        let keys = self.keys(lanes, 2 * t + 1);
        if L::KEY_FIRST {
            // After the mix, the XOR lands next to the round that can absorb it.
            xor(mix(aes(s, [lanes.zero(); B])), mix(keys))
        } else {
            mix(aes(s, keys))
        }
    }

    /// InvMixColumns commutes with the mix, so each step ends by doing the next one's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, mut s: [L::Word; B]) -> [L::Word; B] {
        let t = T - 1 - i;
        if i == 0 {
            s = inv_mix(xor(unmix(s), self.keys(lanes, 2 * t + 1)));
        }
        s = inv_aes(s, inv_mix(self.keys(lanes, 2 * t)));
        if t > 0 {
            let keys = inv_mix(self.keys(lanes, 2 * t - 1));
            return if L::KEY_FIRST {
                xor(unmix(inv_aes(s, [lanes.zero(); B])), keys)
            } else {
                unmix(inv_aes(s, mix(keys)))
            };
        }
        let begun = inv_sub_shift(s);
        for j in 0..B {
            s[j] = begun[j].xor(lanes.zero());
        }
        s
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn aes<W: Word, const B: usize>(mut s: [W; B], keys: [W; B]) -> [W; B] {
    let begun = sub_shift(s);
    for j in 0..B {
        s[j] = begun[j].mix_xor(keys[j]);
    }
    s
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn inv_aes<W: Word, const B: usize>(mut s: [W; B], keys: [W; B]) -> [W; B] {
    let begun = inv_sub_shift(s);
    for j in 0..B {
        s[j] = begun[j].mix_xor(keys[j]);
    }
    s
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn inv_mix<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    for j in 0..B {
        s[j] = s[j].inv_mix();
    }
    s
}
