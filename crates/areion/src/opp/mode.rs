//! Offset Public Permutation mode, as the designers' code computes it. `E(D, x) = P(x ^ D) ^ D`.

use super::blocks::{self, Absorb, Job, Progress};
use super::checksum::Checksum;
use super::mask::{Maps, Mask};
use super::padding::{KEPT, MARKER, window};
use aead::inout::InOutBuf;
use aes_round::__internal::{
    Backend, Block, Kernel, Lanes, OneLane, Parallelism, pin, read_block, write_short, xor,
};
use aes_round::{array, unroll};
use perm_hash::__internal::Rounds;

/// Encrypts or decrypts with blocks of `N` bytes, or `W` words, and gives the tag.
pub(super) struct Pass<'a, 'i, 'o, R, const N: usize, const W: usize> {
    pub(super) decrypt: bool,
    pub(super) backend: Backend,
    pub(super) rounds: R,
    pub(super) key: &'a Block,
    pub(super) nonce: &'a Block,
    pub(super) ad: &'a [u8],
    pub(super) buffer: &'a mut InOutBuf<'i, 'o, u8>,
}

impl<R: Rounds<W>, const N: usize, const W: usize> Kernel for Pass<'_, '_, '_, R, N, W> {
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
            let absorb = Absorb::<_, N, W> { rounds: p, blocks: blocks.as_flattened(), l: &l };
            let sum;
            (ad_mask, sum) = self.backend.for_items(blocks.len()).run(absorb);
            a = array!(|i| one.splat(&sum[i]));
        }

        let whole = self.buffer.len() / N * N;
        let (buffer, mut rest) = self.buffer.reborrow().split_at(whole);
        let message = &mut Progress { d: l.gamma(), sum: Checksum::ZERO };
        if self.decrypt {
            blocks::run::<L, true, N, W>(lanes, p, message, Job::Decrypt(buffer));
        } else {
            blocks::run::<L, false, N, W>(lanes, p, message, Job::Encrypt(buffer));
        }
        // Only the tag waits for this, so the message goes first.
        if !ad_rest.is_empty() {
            let x = mark(one, read(one, ad_rest), ad_rest.len());
            a = pin(xor(a, e(one, p, ad_mask.beta(), x)));
        }
        let (mut d, mut c) = (message.d, message.sum.to_words(lanes));
        if !rest.is_empty() {
            d = d.beta();
            let x = read(one, rest.get_in());
            let y = xor(x, e(one, p, d, zero));
            c = xor(c, pad(one, if self.decrypt { y } else { x }, rest.len()));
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
    if const { L::TUNING.unroll_rounds } {
        e_inline(lanes, p, d, x)
    } else {
        e_out_of_line(lanes, p, d, x)
    }
}

// One copy for all its uses saves a microcontroller's flash.
#[inline(never)]
fn e_out_of_line<L: OneLane, const W: usize>(
    lanes: L,
    p: impl Rounds<W>,
    d: Mask<W>,
    x: [L::Word; W],
) -> [L::Word; W] {
    e_inline(lanes, p, d, x)
}

#[cfg_attr(optimized, inline(always))]
fn e_inline<L: OneLane, const W: usize>(
    lanes: L,
    p: impl Rounds<W>,
    d: Mask<W>,
    x: [L::Word; W],
) -> [L::Word; W] {
    let d = d.to_words(lanes);
    xor(p.forward(lanes, xor(x, d)), d)
}

/// Less than a block, with zeros after it.
#[cfg_attr(all(optimized, not(for_size)), inline(always))]
fn read<L: OneLane, const W: usize>(lanes: L, bytes: &[u8]) -> [L::Word; W] {
    array!(|i| lanes.splat(&read_block(bytes.get(16 * i..).unwrap_or_default())))
}

/// The first `len` bytes of `x`, then 0x01 and zeros.
#[cfg_attr(optimized, inline(always))]
fn pad<L: OneLane, const W: usize>(lanes: L, x: [L::Word; W], len: usize) -> [L::Word; W] {
    mark(lanes, array!(|i| x[i] & lanes.splat(window(KEPT, len, i))), len)
}

/// The same, for an `x` that has zeros after those bytes already.
#[cfg_attr(all(optimized, not(for_size)), inline(always))]
fn mark<L: OneLane, const W: usize>(lanes: L, x: [L::Word; W], len: usize) -> [L::Word; W] {
    array!(|i| x[i] ^ lanes.splat(window(MARKER, len, i)))
}
