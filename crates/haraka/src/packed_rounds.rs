//! The rounds on packed states of `B` blocks, where the mix is one instruction.

use crate::definition::{Constants, aes};
use crate::forms::inv_aes;
use crate::mix::mixed_columns;
use aes_round::__internal::{Lanes, Order, Word, inv_sub_shift, repeat};

/// [`round`](crate::definition::round).
#[inline(always)]
pub(crate) fn round<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    s: L::Word,
) -> L::Word {
    let s = aes([s], [layer::<L, B>(lanes, rc, 2 * t)]);
    aes(s, [layer::<L, B>(lanes, rc, 2 * t + 1)])[0].permute(const { &mix(B) })
}

/// [`inverse_round`](crate::forms::inverse_round).
#[inline(always)]
pub(crate) fn inverse_round<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    rounds: usize,
    mut s: L::Word,
) -> L::Word {
    let (mix, unmix) = const { (&mix(B), &mix(B).inverse()) };
    if t + 1 == rounds {
        s = (s.permute(unmix) ^ layer::<L, B>(lanes, rc, 2 * t + 1)).inv_mix();
    }
    let s = inv_aes([s], [layer::<L, B>(lanes, rc, 2 * t).inv_mix()]);
    if t == 0 {
        return inv_sub_shift(s)[0].xor(lanes.zero());
    }
    inv_aes(s, [layer::<L, B>(lanes, rc, 2 * t - 1).inv_mix().permute(mix)])[0].permute(unmix)
}

const fn mix(blocks: usize) -> Order {
    Order::new(4, mixed_columns(blocks))
}

#[inline(always)]
fn layer<L: Lanes, const B: usize>(lanes: L, rc: impl Constants, index: usize) -> L::Word {
    repeat(lanes, B, &rc.table()[B * index..])
}
