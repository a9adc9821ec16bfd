//! Offset Public Permutation mode, as the designers' code computes it. `E(D, x) = P(x ^ D) ^ D`.

use super::blocks::{Absorb, crypt};
use super::mask::Mask;
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Backend, Block, Kernel, Lanes, OneLane, Parallelism, read_short, short_mask, write_short, xor,
};
use aes_round::{array, unroll};
use perm_hash::__internal::Rounds;

/// Encrypts or decrypts with blocks of `N` bytes, or `W` words, and gives the tag.
pub(super) struct Pass<'a, 'i, 'o, R, const DECRYPT: bool, const N: usize, const W: usize> {
    pub(super) backend: Backend,
    pub(super) rounds: R,
    pub(super) key: &'a Block,
    pub(super) nonce: &'a Block,
    pub(super) ad: &'a [u8],
    pub(super) buffer: &'a mut InOutBuf<'i, 'o, u8>,
}

impl<R: Rounds<W>, const DECRYPT: bool, const N: usize, const W: usize> Kernel
    for Pass<'_, '_, '_, R, DECRYPT, N, W>
{
    type Output = Block;
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(self, lanes: L) -> Block {
        let (one, p) = (lanes.one(), self.rounds);
        let zero: [_; W] = array!(|_| one.zero());
        let mut x = zero;
        (x[0], x[W - 1]) = (one.splat(self.nonce), one.splat(self.key));
        let l = Mask::from_words(one, p.forward(one, x));

        let (blocks, ad_rest) = self.ad.as_chunks::<N>();
        let (mut ad_mask, mut a) = (l, zero);
        if !blocks.is_empty() {
            // A kernel of its own serves both directions, and most associated data is shorter.
            let ad = self.backend.for_items(blocks.len()).run(Absorb { rounds: p, blocks, d: l });
            (ad_mask, a) = (ad.0, ad.1.to_words(one));
        }

        let whole = self.buffer.len() / N * N;
        let (buffer, mut rest) = self.buffer.reborrow().split_at(whole);
        let (mut d, sum) = crypt::<L, DECRYPT, N, W>(lanes, p, l.gamma(), buffer);
        // Only the tag waits for this, so the message goes first.
        if !ad_rest.is_empty() {
            a = xor(a, e(one, p, ad_mask.beta(), pad(one, read(one, ad_rest), ad_rest.len())));
        }
        let mut c = sum.to_words(one);
        if !rest.is_empty() {
            d = d.beta();
            let x = read(one, rest.get_in());
            let y = xor(x, e(one, p, d, zero));
            c = xor(c, pad(one, if DECRYPT { y } else { x }, rest.len()));
            unroll!(W / 2, |i| {
                let part = rest.get_out().get_mut(32 * i..).unwrap_or_default();
                write_short(&one.store2([y[2 * i], y[2 * i + 1]]), part);
            });
        }
        one.store(a[0] ^ e(one, p, d.beta().beta(), c)[0])
    }
}

#[cfg_attr(optimized, inline(always))]
fn e<L: OneLane, const W: usize>(
    lanes: L,
    p: impl Rounds<W>,
    d: Mask<W>,
    x: [L::Word; W],
) -> [L::Word; W] {
    let d = d.to_words(lanes);
    xor(p.forward(lanes, xor(x, d)), d)
}

/// Less than a block, with zeros after it.
#[cfg_attr(optimized, inline(always))]
fn read<L: OneLane, const W: usize>(lanes: L, bytes: &[u8]) -> [L::Word; W] {
    let mut x = array!(|_| lanes.zero());
    unroll!(W / 2, |i| {
        [x[2 * i], x[2 * i + 1]] =
            lanes.splat2(&read_short(bytes.get(32 * i..).unwrap_or_default()));
    });
    x
}

/// The first `len` bytes of `x`, then 0x01 and zeros.
#[cfg_attr(optimized, inline(always))]
fn pad<L: OneLane, const W: usize>(lanes: L, mut x: [L::Word; W], len: usize) -> [L::Word; W] {
    unroll!(W / 2, |i| {
        let kept = lanes.splat2(&short_mask(len.saturating_sub(32 * i)));
        let marker = xor(kept, lanes.splat2(&short_mask((len + 1).saturating_sub(32 * i))));
        unroll!(2, |j| {
            x[2 * i + j] = (x[2 * i + j] & kept[j]) ^ (marker[j] & lanes.splat(&[1; 16]));
        });
    });
    x
}
