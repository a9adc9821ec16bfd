//! Short packets, whose calls of the permutation share the lanes.
//!
//! A packet's calls come in three layers: `L`, then all its blocks, then the tag. Each layer is
//! gathered from many packets and permuted at once. A long packet fills the lanes by itself.

use super::mask::Mask;
use super::padding::{KEPT, MARKER, Pattern, window};
use aead::AeadCore;
use aead_batch::__internal::{Direction, Parts, parts_mut};
use aead_batch::Packet;
use aes_round::__internal::{Backend, Block, join, read_block, unpair, write_short};
use aes_round::{array, unroll};
use arrayvec::ArrayVec;
use perm_hash::__internal::{Rounds, apply_many};

/// A packet with more blocks than this is faster by itself. One block of four words already keeps
/// the AES units half busy.
const fn max_blocks(words: usize) -> usize {
    if words == 2 { 10 } else { 2 }
}

/// The most packets that go through the layers together, and the most blocks that they may have.
/// Unoptimized code keeps several copies of their arrays on the stack.
const PACKETS: usize = if cfg!(optimized) { 24 } else { 4 };
const CALLS: usize = if cfg!(optimized) { 72 } else { 16 };

/// Does and ends the short ones among `packets`.
pub(super) fn run<C: AeadCore, R: Rounds<W>, const N: usize, const W: usize>(
    backend: Backend,
    rounds: R,
    direction: Direction,
    packets: &mut [Packet<'_, C>],
    key: impl Fn(&C) -> &Block + Copy,
) {
    let (mut group, mut calls) = (ArrayVec::<_, PACKETS>::new(), 0);
    for packet in packets.iter_mut().map(parts_mut) {
        let blocks = packet.ad.len().div_ceil(N) + packet.buffer.len().div_ceil(N);
        if blocks > max_blocks(W) {
            continue;
        }
        if group.is_full() || calls + blocks > CALLS {
            run_group::<C, R, N, W>(backend, rounds, direction, &mut group, key);
            group.clear();
            calls = 0;
        }
        group.push(packet);
        calls += blocks;
    }
    // The CPU overlaps the layers of a few single calls by itself.
    if group.len() > 3 {
        run_group::<C, R, N, W>(backend, rounds, direction, &mut group, key);
    }
}

fn run_group<C: AeadCore, R: Rounds<W>, const N: usize, const W: usize>(
    backend: Backend,
    rounds: R,
    direction: Direction,
    group: &mut [&mut Parts<'_, C>],
    key: impl Fn(&C) -> &Block,
) {
    let decrypt = direction == Direction::Decrypt;
    let mut states = ArrayVec::<[u8; N], PACKETS>::new();
    for packet in &*group {
        let mut x = Mask::<W>::ZERO;
        (x.0[0], x.0[W - 1]) = (unpair(read_block(&packet.nonce)), unpair(*key(packet.cipher)));
        states.push(x.to_bytes());
    }
    apply_many::<false, N, W>(backend, rounds, &mut states);

    let (mut forward, mut inverse) = (Calls::<N, W>::default(), Calls::default());
    let mut tag_masks = ArrayVec::<_, PACKETS>::new();
    for (packet, l) in group.iter().zip(&states) {
        let l = Mask::from_bytes(l);
        let (blocks, rest) = packet.ad.as_chunks();
        let d = forward.push_blocks(l, blocks);
        if !rest.is_empty() {
            forward.push(d.beta(), read(rest).xor(pattern(MARKER, rest.len())));
        }
        let (blocks, rest) = packet.buffer.as_chunks();
        let mut d =
            if decrypt { &mut inverse } else { &mut forward }.push_blocks(l.gamma(), blocks);
        if !rest.is_empty() {
            d = d.beta();
            forward.push(d, Mask::ZERO);
        }
        tag_masks.push(d.beta().beta());
    }
    apply_many::<false, N, W>(backend, rounds, &mut forward.states);
    if decrypt {
        apply_many::<true, N, W>(backend, rounds, &mut inverse.states);
    }

    for ((packet, state), d) in group.iter_mut().zip(&mut states).zip(&mut tag_masks) {
        let (mut a, mut c) = (Mask::ZERO, Mask::ZERO);
        for _ in 0..packet.ad.len().div_ceil(N) {
            a = a.xor(forward.next_result());
        }
        let (blocks, rest) = packet.buffer.as_chunks_mut::<N>();
        for block in blocks {
            let y = if decrypt { inverse.next_result() } else { forward.next_result() };
            c = c.xor(if decrypt { y } else { Mask::from_bytes(block) });
            *block = y.to_bytes();
        }
        if !rest.is_empty() {
            let x = read(rest);
            let y = x.xor(forward.next_result().and(pattern(KEPT, rest.len())));
            c = c.xor(if decrypt { y } else { x }).xor(pattern(MARKER, rest.len()));
            write(y, rest);
        }
        *state = c.xor(*d).to_bytes();
        // The tag is the permuted state, plus both of these.
        *d = d.xor(a);
    }
    apply_many::<false, N, W>(backend, rounds, &mut states);

    for ((packet, state), rest) in group.iter_mut().zip(&states).zip(&tag_masks) {
        packet.write_or_check_tag(direction, &Mask::from_bytes(state).xor(*rest).to_bytes::<N>());
    }
}

/// Calls of `E(D, x)` or of its inverse. Their results are taken in the order of their arguments.
#[derive(Default)]
struct Calls<const N: usize, const W: usize> {
    states: ArrayVec<[u8; N], CALLS>,
    masks: ArrayVec<Mask<W>, CALLS>,
    taken: usize,
}

impl<const N: usize, const W: usize> Calls<N, W> {
    #[cfg_attr(optimized, inline(always))]
    fn push(&mut self, d: Mask<W>, x: Mask<W>) {
        self.states.push(x.xor(d).to_bytes());
        self.masks.push(d);
    }

    /// Returns the mask after the blocks.
    #[cfg_attr(optimized, inline(always))]
    fn push_blocks(&mut self, mut d: Mask<W>, blocks: &[[u8; N]]) -> Mask<W> {
        for block in blocks {
            self.push(d, Mask::from_bytes(block));
            d = d.phi();
        }
        d
    }

    #[cfg_attr(optimized, inline(always))]
    fn next_result(&mut self) -> Mask<W> {
        self.taken += 1;
        Mask::from_bytes(&self.states[self.taken - 1]).xor(self.masks[self.taken - 1])
    }
}

/// Less than a block, with zeros after it.
#[cfg_attr(optimized, inline(always))]
fn read<const W: usize>(bytes: &[u8]) -> Mask<W> {
    Mask(array!(|i| unpair(read_block(bytes.get(16 * i..).unwrap_or_default()))))
}

#[cfg_attr(optimized, inline(always))]
fn write<const W: usize>(block: Mask<W>, bytes: &mut [u8]) {
    unroll!(W / 2, |i| {
        let chunk = join(block.word(2 * i), block.word(2 * i + 1));
        write_short(&chunk, bytes.get_mut(32 * i..).unwrap_or_default());
    });
}

#[cfg_attr(optimized, inline(always))]
fn pattern<const W: usize>(pattern: &Pattern, len: usize) -> Mask<W> {
    Mask(array!(|i| unpair(*window(pattern, len, i))))
}
