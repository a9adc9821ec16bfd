//! GF(2^128) and GF(2^256) on little-endian words, modulo `x^128 + 0x87` and `x^256 + 0x425`.

use aes_round::__internal::{Bytes16, OneLane, Word, columns};
use aes_round::unroll;

const LOW_TO_HIGH: &Bytes16 = &columns([4, 4, 0, 1]);
const HIGH_TO_LOW: &Bytes16 = &columns([2, 3, 4, 4]);

/// The sum of `x^(step * j) * terms[j]`, with exponents of at most 32. It reduces only once.
#[inline(always)]
pub(crate) fn weighted_sum<L: OneLane, const N: usize>(
    lanes: L,
    step: u32,
    terms: &[L::Word; N],
) -> L::Word {
    let (mut kept, mut spilled) = (terms[0], lanes.zero());
    unroll!(N - 1, |i| {
        let (j, bits) = (i + 1, step * (i as u32 + 1));
        kept = kept ^ lanes.shl64(terms[j], bits);
        if bits > 0 {
            spilled = spilled ^ lanes.shr64(terms[j], 64 - bits);
        }
    });
    let top = spilled.shuffle(HIGH_TO_LOW);
    kept ^ spilled.shuffle(LOW_TO_HIGH)
        ^ top
        ^ lanes.shl64(top, 1)
        ^ lanes.shl64(top, 2)
        ^ lanes.shl64(top, 7)
}

/// `2 * a` in GF(2^256).
#[inline(always)]
pub(crate) fn double_wide<L: OneLane>(lanes: L, [low, high]: [L::Word; 2]) -> [L::Word; 2] {
    let (low_carries, high_carries) = (lanes.shr64(low, 63), lanes.shr64(high, 63));
    let top = high_carries.shuffle(HIGH_TO_LOW);
    [
        lanes.shl64(low, 1)
            ^ low_carries.shuffle(LOW_TO_HIGH)
            ^ top
            ^ lanes.shl64(top, 2)
            ^ lanes.shl64(top, 5)
            ^ lanes.shl64(top, 10),
        lanes.shl64(high, 1) ^ low_carries.shuffle(HIGH_TO_LOW) ^ high_carries.shuffle(LOW_TO_HIGH),
    ]
}

/// `a * b` in GF(2^128).
#[inline(always)]
pub(crate) fn multiply<L: OneLane>(lanes: L, a: L::Word, b: L::Word) -> L::Word {
    let (a1, b1, modulus) =
        (a.zip_high64(a), b.zip_high64(b), lanes.splat(&0x87_u128.to_le_bytes()));
    let (low, high) = (lanes.clmul(a, b), lanes.clmul(a1, b1));
    // Fold the top quarter into the middle, and then the next quarter into the bottom.
    let middle =
        lanes.clmul(a, b1) ^ lanes.clmul(a1, b) ^ lanes.clmul(high.zip_high64(high), modulus);
    low ^ middle.shuffle(LOW_TO_HIGH) ^ lanes.clmul(high ^ middle.zip_high64(middle), modulus)
}
