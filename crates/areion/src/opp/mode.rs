//! Offset Public Permutation mode, as the designers' code computes it. `E(D, x) = P(x ^ D) ^ D`.

use super::checksum::Checksum;
use super::mask::Mask;
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Backend, Block, Kernel, Lanes, OneLane, Word, read_short, short_mask, write_short, xor,
};
use perm_hash::__internal::{Items, Rounds, gather_states, permute_all, scatter_states};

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
    const WIDE: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(self, lanes: L) -> Block {
        let (one, p) = (lanes.one(), self.rounds);
        let mut x = [one.zero(); W];
        (x[0], x[W - 1]) = (one.splat(self.nonce), one.splat(self.key));
        let l = Mask::from_words(one, p.forward(one, x));

        let (blocks, ad_rest) = self.ad.as_chunks::<N>();
        let (mut ad_mask, mut a) = (l, [one.zero(); W]);
        if !blocks.is_empty() {
            // A kernel of its own serves both directions, and most associated data is shorter.
            let ad = self.backend.for_items(blocks.len()).run(Absorb {
                rounds: p,
                blocks,
                d: l,
                sum: Checksum::ZERO,
            });
            (ad_mask, a) = (ad.d, ad.sum.to_words(one));
        }

        let whole = self.buffer.len() / N * N;
        let (buffer, mut rest) = self.buffer.reborrow().split_at(whole);
        let mut message = Crypt::<DECRYPT, N, W> {
            buffer,
            loaded: 0,
            stored: 0,
            d: l.gamma(),
            sum: Checksum::ZERO,
        };
        permute_all(lanes, p, &mut message);
        // Only the tag waits for this, so the message goes first.
        if !ad_rest.is_empty() {
            a = xor(a, e(one, p, ad_mask.beta(), pad(one, read(one, ad_rest), ad_rest.len())));
        }
        let (mut d, mut c) = (message.d, message.sum.to_words(one));
        if !rest.is_empty() {
            d = d.beta();
            let x = read(one, rest.get_in());
            let y = xor(x, e(one, p, d, [one.zero(); W]));
            c = xor(c, pad(one, if DECRYPT { y } else { x }, rest.len()));
            for (i, part) in rest.get_out().chunks_mut(32).enumerate().take(W / 2) {
                write_short(&one.store2([y[2 * i], y[2 * i + 1]]), part);
            }
        }
        one.store(a[0] ^ e(one, p, d.beta().beta(), c)[0])
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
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
#[cfg_attr(not(debug_assertions), inline(always))]
fn read<L: OneLane, const W: usize>(lanes: L, bytes: &[u8]) -> [L::Word; W] {
    let mut x = [lanes.zero(); W];
    for i in 0..W / 2 {
        [x[2 * i], x[2 * i + 1]] =
            lanes.splat2(&read_short(bytes.get(32 * i..).unwrap_or_default()));
    }
    x
}

/// The first `len` bytes of `x`, then 0x01 and zeros.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pad<L: OneLane, const W: usize>(lanes: L, mut x: [L::Word; W], len: usize) -> [L::Word; W] {
    for i in 0..W / 2 {
        let kept = lanes.splat2(&short_mask(len.saturating_sub(32 * i)));
        let marker = xor(kept, lanes.splat2(&short_mask((len + 1).saturating_sub(32 * i))));
        for j in 0..2 {
            x[2 * i + j] = (x[2 * i + j] & kept[j]) ^ (marker[j] & lanes.splat(&[1; 16]));
        }
    }
    x
}

/// The whole blocks of associated data: sums `E(D, X)`.
struct Absorb<'a, R, const N: usize, const W: usize> {
    rounds: R,
    blocks: &'a [[u8; N]],
    d: Mask<W>,
    sum: Checksum<W>,
}

impl<R: Rounds<W>, const N: usize, const W: usize> Kernel for Absorb<'_, R, N, W> {
    type Output = Self;
    const WIDE: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) -> Self {
        permute_all(lanes, self.rounds, &mut self);
        self
    }
}

impl<R, const N: usize, const W: usize> Items<W, W> for Absorb<'_, R, N, W> {
    #[inline(always)]
    fn waiting(&self) -> usize {
        self.blocks.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; W]) {
        let d = self.d.take(lanes);
        (xor(gather_states(lanes, self.blocks.split_off(..L::COUNT).unwrap_or_default()), d), d)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store<T: Word>(&mut self, y: [T; W], d: [T; W]) {
        self.sum.xor_lanes(xor(y, d));
    }
}

/// The whole blocks of the message: writes `E(D, X)` or its inverse, and sums the plaintext.
struct Crypt<'a, const DECRYPT: bool, const N: usize, const W: usize> {
    buffer: InOutBuf<'a, 'a, u8>,
    loaded: usize,
    stored: usize,
    d: Mask<W>,
    sum: Checksum<W>,
}

impl<const DECRYPT: bool, const N: usize, const W: usize> Items<W, W> for Crypt<'_, DECRYPT, N, W> {
    const INVERSE: bool = DECRYPT;

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.buffer.len() / N - self.loaded
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; W]) {
        let blocks = &self.buffer.get_in().as_chunks::<N>().0[self.loaded..][..L::COUNT];
        self.loaded += L::COUNT;
        let (d, x) = (self.d.take(lanes), gather_states(lanes, blocks));
        if !DECRYPT {
            self.sum.xor_lanes(x);
        }
        (xor(x, d), d)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store<T: Word>(&mut self, y: [T; W], d: [T; W]) {
        let blocks = &mut self.buffer.get_out().as_chunks_mut::<N>().0[self.stored..][..T::LANES];
        self.stored += T::LANES;
        let y = xor(y, d);
        scatter_states(y, blocks);
        if DECRYPT {
            self.sum.xor_lanes(y);
        }
    }
}
