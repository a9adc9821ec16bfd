//! Other ways to compute the rounds of [`definition`](crate::definition), for speed.
//!
//! Haraka needs a shuffle or a blend for every one or two AES rounds, and they compete for the same
//! ports. So these forms take out shuffles and XORs, and never rounds.

use crate::definition::{Constants, aes};
use crate::mix::{mix, unmix};
use aes_round::__internal::{Bytes16, Lanes, Word, columns, inv_sub_shift, xor};
use aes_round::{array, inline, unroll};

/// The last two columns of a block.
const HIGH: &Bytes16 = &(u128::MAX << 64).to_le_bytes();

/// Round `t` of `rounds` on four blocks, which stay [`turn`]ed from the first round to the last.
///
/// Its mix takes four blends and four shuffles, where [`mix`] takes eight shuffles.
/// On Zen 3 that gains 8% on batches with AES-NI, which the chains of SPHINCS+ need.
#[inline(always)]
pub(crate) fn round_with_blends<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    rounds: usize,
    s: [L::Word; B],
) -> [L::Word; B] {
    let s = mix_turned(turned_layers(lanes, rc, t, s));
    if t + 1 == rounds { turn(s) } else { s }
}

/// The two AES layers of [`round_with_blends`].
#[inline(always)]
fn turned_layers<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    s: [L::Word; B],
) -> [L::Word; B] {
    let s = aes(if t == 0 { turn(s) } else { s }, turned_constants(lanes, rc, 2 * t));
    aes(s, turned_constants(lanes, rc, 2 * t + 1))
}

#[inline(always)]
fn turned_constants<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    index: usize,
) -> [L::Word; B] {
    let plain = rc.layer(lanes, index);
    let Some(turned) = rc.rearranged() else { return turn(plain) };
    array!(|j| if j < 2 { plain[j] } else { lanes.splat(&turned[2 * index + j - 2]) })
}

/// The first block of Haraka-512, by [`round_with_blends`].
///
/// It takes only two blocks through the last round, and one blend and one shuffle end that.
#[inline(always)]
pub(crate) fn first_block_with_blends<L: Lanes>(
    lanes: L,
    rc: impl Constants,
    x: [L::Word; 4],
) -> L::Word {
    const MIDDLE: &Bytes16 = &((u64::MAX as u128) << 32).to_le_bytes();
    let mut s = x;
    unroll!(4, |t| s = mix_turned(turned_layers(lanes, rc, t, s)));
    let [_, b, _, d] = turned_layers(lanes, rc, 4, s);
    // Columns 4, 15, 12 and 7 become 7, 15, 12 and 4.
    b.blend(d, MIDDLE).shuffle(&const { columns([3, 1, 2, 0]) }) ^ x[0].zip_high64(x[1])
}

/// Exchanges the halves of blocks 2 and 3, which commutes with an AES round.
#[inline(always)]
fn turn<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    unroll!(B.saturating_sub(2), |j| s[2 + j] = s[2 + j].shuffle(&const { columns([2, 3, 0, 1]) }));
    s
}

/// [`mix`] of four blocks, from and to their [`turn`]ed form.
#[inline(always)]
fn mix_turned<W: Word, const B: usize>(mut s: [W; B]) -> [W; B] {
    const EVEN: i32 = 0b00_10_00_10;
    const ODD: i32 = 0b01_11_01_11;
    let (a, b) = (s[0].blend(s[2], HIGH), s[2].blend(s[0], HIGH));
    let (c, d) = (s[1].blend(s[3], HIGH), s[3].blend(s[1], HIGH));
    s[0] = b.pick32::<ODD>(d);
    s[1] = a.pick32::<EVEN>(c);
    s[2] = c.pick32::<ODD>(a);
    s[3] = d.pick32::<EVEN>(b);
    s
}

/// Round `t` of `rounds` on four blocks, with a mix of six masked shuffles where [`mix`] takes eight.
///
/// The mix of one round starts the next, and each register takes a whole round in turn. On Zen 5 the chains
/// of SPHINCS+ gain 15%.
#[inline(always)]
pub(crate) fn round_with_masks<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    rounds: usize,
    s: [L::Word; B],
) -> [L::Word; B] {
    masked_mix_if(t + 1 == rounds, masked_layers(lanes, rc, t, s, |_| true))
}

/// The mix of round `t - 1`, and the layers of round `t`. The blocks that are `pinned` keep the registers in
/// their order.
#[inline(always)]
fn masked_layers<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    s: [L::Word; B],
    pinned: impl Fn(usize) -> bool,
) -> [L::Word; B] {
    lanes.by_register(
        s,
        inline!(|lanes, _, mut s| {
            if t > 1 {
                s[0] = s[0].pin();
            }
            if t > 0 {
                s[1] = s[1].pin();
            }
            s = masked_mix_if(t > 0, s);
            unroll!(2, |layer| {
                s = aes(s, rc.layer(lanes, 2 * t + layer));
                unroll!(B, |j| if pinned(j) {
                    s[j] = s[j].pin()
                });
            });
            s
        }),
    )
}

#[inline(always)]
fn masked_mix_if<W: Word, const B: usize>(mixes: bool, mut s: [W; B]) -> [W; B] {
    if !mixes {
        return s;
    }
    // Two blocks are combined first. In a chain's first round those are constant, and drop out of its loop.
    let (b, c) = (s[1], s[2]);
    let (outer, inner) = (s[0].pick32::<0b11_00_00_11>(s[3]), s[0].pick32::<0b10_01_01_10>(s[3]));
    s[0] = outer.merge32::<0b11_11_11_11, false>(c, b);
    s[1] = outer.merge32::<0b00_00_00_00, true>(c, b);
    s[2] = inner.merge32::<0b01_01_01_01, true>(c, b);
    s[3] = inner.merge32::<0b10_10_10_10, false>(c, b);
    s
}

/// Haraka-512 by [`round_with_masks`]. Its last mix moves only the columns that the hash keeps.
#[inline(always)]
pub(crate) fn hash_with_masks<L: Lanes>(
    lanes: L,
    rc: impl Constants,
    x: [L::Word; 4],
) -> [L::Word; 2] {
    let mut s = x;
    // A pin would keep a constant block in its caller's loop, and an unused one alive.
    let pinned = |t: usize, j: usize| match t {
        0 => j == 1 || j == 2,
        4 => j % 2 == 1,
        _ => true,
    };
    unroll!(5, |t| s = masked_layers(lanes, rc, t, s, |j| pinned(t, j)));
    let [a, b, c, d] = s;
    // Columns 7, 15, 12 and 4, and then 9, 1, 2 and 10.
    let first = b.pick32::<0b11_00_11_00>(d).shuffle(&const { columns([1, 3, 2, 0]) });
    let second = c.pick32::<0b10_01_10_01>(a).shuffle(&const { columns([0, 2, 3, 1]) });
    // In a chain the first shuffle is constant, and a blend does not compete with the mix.
    [first ^ x[0].zip_high64(x[0]).blend(x[1], HIGH), second ^ x[2].zip_low64(x[3])]
}

/// Round `t` with its second constants added after the mix, next to the round that can absorb them.
///
/// Batches of Haraka-512 gain 13% in a model of Neoverse V2.
#[inline(always)]
pub(crate) fn round_with_late_constants<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    s: [L::Word; B],
) -> [L::Word; B] {
    let s = aes(aes(s, rc.layer(lanes, 2 * t)), array!(|_| lanes.zero()));
    let keys = match rc.rearranged() {
        Some(mixed) => array!(|j| lanes.splat(&mixed[4 * t + j])),
        None => mix(rc.layer(lanes, 2 * t + 1)),
    };
    xor(mix(s), keys)
}

/// Undoes round `t` of `rounds`, with one instruction for each AES round. The plain way takes two.
///
/// InvMixColumns commutes with the mix, so each step ends by doing the next one's. On Zen 3,
/// batches gain 32% with AES-NI.
#[inline(always)]
pub(crate) fn inverse_round<L: Lanes, const B: usize>(
    lanes: L,
    rc: impl Constants,
    t: usize,
    rounds: usize,
    mut s: [L::Word; B],
) -> [L::Word; B] {
    if t + 1 == rounds {
        s = inv_mix(xor(unmix(s), rc.layer(lanes, 2 * t + 1)));
    }
    s = inv_aes(s, inv_mix(rc.layer(lanes, 2 * t)));
    if t == 0 {
        let begun = inv_sub_shift(s);
        return array!(|j| begun[j].xor(lanes.zero()));
    }
    let keys = inv_mix(rc.layer(lanes, 2 * t - 1));
    if const { L::TUNING.free_xor_before_round } {
        xor(unmix(inv_aes(s, array!(|_| lanes.zero()))), keys)
    } else {
        unmix(inv_aes(s, mix(keys)))
    }
}

#[inline(always)]
pub(crate) fn inv_aes<W: Word, const B: usize>(s: [W; B], keys: [W; B]) -> [W; B] {
    let begun = inv_sub_shift(s);
    array!(|j| begun[j].mix_xor(keys[j]))
}

#[inline(always)]
fn inv_mix<W: Word, const B: usize>(s: [W; B]) -> [W; B] {
    array!(|j| s[j].inv_mix())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constants::RC;
    use crate::definition::{Standard, round};
    use aes_round::__internal::{Backend, Kernel, blocks_of};

    struct Compare<const B: usize>;

    impl<const B: usize> Kernel for Compare<B> {
        type Output = ();

        fn run<L: Lanes>(self, lanes: L) {
            let x: [_; B] = array!(|j| lanes.splat(&RC[47 - j]));
            let all = |round: &dyn Fn(usize, _) -> _| (0..5).fold(x, |s, t| round(t, s));
            let y = all(&|t, s| round(lanes, Standard, t, s));
            let late = all(&|t, s| round_with_late_constants(lanes, Standard, t, s));
            assert_eq!(blocks_of(lanes, late), blocks_of(lanes, y));
            if B == 4 {
                let x = [x[0], x[1], x[B - 2], x[B - 1]];
                let first = first_block_with_blends(lanes, Standard, x);
                assert_eq!(
                    blocks_of(lanes, [first]),
                    blocks_of(lanes, [(y[0] ^ x[0]).zip_high64(y[1] ^ x[1])])
                );
                let hash = [
                    (y[0] ^ x[0]).zip_high64(y[1] ^ x[1]),
                    (y[B - 2] ^ x[2]).zip_low64(y[B - 1] ^ x[3]),
                ];
                assert_eq!(
                    blocks_of(lanes, hash_with_masks(lanes, Standard, x)),
                    blocks_of(lanes, hash)
                );
                let masked = all(&|t, s| round_with_masks(lanes, Standard, t, 5, s));
                assert_eq!(blocks_of(lanes, masked), blocks_of(lanes, y));
                let blended = all(&|t, s| round_with_blends(lanes, Standard, t, 5, s));
                assert_eq!(blocks_of(lanes, blended), blocks_of(lanes, y));
            }
            let undone = (0..5).rfold(y, |s, t| inverse_round(lanes, Standard, t, 5, s));
            assert_eq!(blocks_of(lanes, undone), blocks_of(lanes, x));
        }
    }

    #[test]
    fn each_form_agrees_with_the_definition() {
        for backend in Backend::available() {
            backend.run(Compare::<2>);
            backend.run(Compare::<4>);
        }
    }
}
