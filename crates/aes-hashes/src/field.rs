//! GF(2^128) and GF(2^256) on little-endian words, modulo `x^128 + 0x87` and `x^256 + 0x425`.

use aes_round::__internal::{Block, OneLane, Word, columns};

const LOW_TO_HIGH: &Block = &columns([4, 4, 0, 1]);
const HIGH_TO_LOW: &Block = &columns([2, 3, 4, 4]);

/// The sum of `x^(step * j) * terms[j]`, with exponents of at most 32. It reduces only once.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn weighted_sum<L: OneLane>(lanes: L, step: u32, terms: &[L::Word]) -> L::Word {
    let (mut kept, mut spilled) = (terms[0], lanes.zero());
    for j in 1..terms.len() {
        let bits = step * j as u32;
        kept = kept ^ terms[j].shl64(bits);
        if bits > 0 {
            spilled = spilled ^ terms[j].shr64(64 - bits);
        }
    }
    let top = spilled.shuffle(HIGH_TO_LOW);
    kept ^ spilled.shuffle(LOW_TO_HIGH) ^ top ^ top.shl64(1) ^ top.shl64(2) ^ top.shl64(7)
}

/// `2 * a` in GF(2^256).
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn double_wide<W: Word>([low, high]: [W; 2]) -> [W; 2] {
    let (low_carries, high_carries) = (low.shr64(63), high.shr64(63));
    let top = high_carries.shuffle(HIGH_TO_LOW);
    [
        low.shl64(1)
            ^ low_carries.shuffle(LOW_TO_HIGH)
            ^ top
            ^ top.shl64(2)
            ^ top.shl64(5)
            ^ top.shl64(10),
        high.shl64(1) ^ low_carries.shuffle(HIGH_TO_LOW) ^ high_carries.shuffle(LOW_TO_HIGH),
    ]
}

/// `a * b` in GF(2^128).
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn multiply<L: OneLane>(lanes: L, a: L::Word, b: L::Word) -> L::Word {
    let (a1, b1, modulus) =
        (a.zip_high64(a), b.zip_high64(b), lanes.splat(&0x87_u128.to_le_bytes()));
    let (low, high) = (lanes.clmul(a, b), lanes.clmul(a1, b1));
    // Fold the top quarter into the middle, and then the next quarter into the bottom.
    let middle =
        lanes.clmul(a, b1) ^ lanes.clmul(a1, b) ^ lanes.clmul(high.zip_high64(high), modulus);
    low ^ middle.shuffle(LOW_TO_HIGH) ^ lanes.clmul(high ^ middle.zip_high64(middle), modulus)
}
