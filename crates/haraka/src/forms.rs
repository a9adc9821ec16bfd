//! Other ways to compute the rounds of [`definition`](crate::definition), for speed.
//!
//! Haraka needs a shuffle or a blend for every one or two AES rounds, and they compete for the same
//! ports. So these forms take out shuffles and XORs, and never rounds.

use crate::definition::{Constants, aes};
use crate::mix::{mix, unmix};
use aes_round::__internal::{Bytes16, Lanes, Word, columns, inv_sub_shift, xor};
use aes_round::{array, unroll};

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
    const HIGH: &Bytes16 = &(u128::MAX << 64).to_le_bytes();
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
