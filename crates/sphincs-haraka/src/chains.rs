//! `PRF` and `F`, with one chain in each lane and its value kept in registers.

mod packed_chains;

use crate::hashes::{Hashes, Start};
use crate::parameters::MAX_LEN;
use aes_round::__internal::{
    BATCHES_PAY, Batch, Bytes16, Kernel, Lanes, Parallelism, Word, at_packed_widths, at_widest,
    read_short, short_mask, write_short, xor,
};
use aes_round::inline;
use perm_hash::__internal::davies_meyer;

const TYPE_FIELD: Bytes16 = (0xff_u128 << 96).to_be_bytes();
/// Sixteen bytes of this, from `15 - n` on, have ones at the indices above `n`.
const ABOVE: &[Bytes16; 2] = &[[0; 16], [0xff; 16]];

pub(crate) fn run<const ONE_WORD: bool, const ROBUST: bool>(
    hashes: &Hashes<'_>,
    start: Start<'_>,
    addresses: &[Bytes16],
    steps: &[u8],
    nodes: &mut [u8],
) {
    let order = &by_falling_steps(steps)[..addresses.len()];
    let chains = Chains::<ONE_WORD, ROBUST> { hashes, start, addresses, steps, order, nodes };
    hashes.backend().run(chains);
}

/// A counting sort, so that the chains which share a register end at about the same step.
///
/// There are only 16 lengths, which makes this cheaper than the sort of ragged batches.
fn by_falling_steps(steps: &[u8]) -> [u8; MAX_LEN] {
    let mut order = const {
        let (mut order, mut i) = ([0; MAX_LEN], 0);
        while i < MAX_LEN {
            (order[i], i) = (i as u8, i + 1);
        }
        order
    };
    // A single lane needs no order. With no early exit, the test takes a few vector instructions.
    if BATCHES_PAY && steps.iter().fold(0, |bits, &count| bits | count ^ steps[0]) != 0 {
        let (mut ends, mut end) = ([0; 16], 0);
        for &count in steps {
            ends[usize::from(count % 16)] += 1;
        }
        for chains in ends.iter_mut().rev() {
            end += *chains;
            *chains = end;
        }
        for (i, &count) in steps.iter().enumerate() {
            let end = &mut ends[usize::from(count % 16)];
            *end -= 1;
            order[*end] = i as u8;
        }
    }
    order
}

/// Ones in the lanes that have more `steps` than `step`. With that, a chain that has ended keeps its
/// node, and there is no branch to mispredict.
#[inline(always)]
fn busy<L: Lanes>(lanes: L, step: u8, steps: L::Word) -> L::Word {
    let above = &ABOVE.as_flattened()[15 - usize::from(step % 16)..];
    lanes.splat(&above.as_chunks().0[0]).shuffle_by(steps)
}

/// With `ONE_WORD` nodes a fifth of the AES rounds are constant or unused, and drop out.
struct Chains<'a, const ONE_WORD: bool, const ROBUST: bool> {
    hashes: &'a Hashes<'a>,
    start: Start<'a>,
    addresses: &'a [Bytes16],
    steps: &'a [u8],
    order: &'a [u8],
    nodes: &'a mut [u8],
}

impl<const ONE_WORD: bool, const ROBUST: bool> Kernel for Chains<'_, ONE_WORD, ROBUST> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        // Lanes are faster where they skip rounds, and for masks, which would fill half of a register.
        if const { L::TUNING.cheap_permutes && !ONE_WORD && !ROBUST } {
            at_packed_widths(lanes, &mut packed_chains::PackedChains(self));
        } else {
            at_widest(lanes, &mut self);
        }
    }
}

impl<const ONE_WORD: bool, const ROBUST: bool> Batch for Chains<'_, ONE_WORD, ROBUST> {
    /// The state of the permutation. Addresses wait in memory.
    const WORDS: usize = 4;
    /// The 35 chains of a 128-bit key leave one lane of twelve empty, but 13 of sixteen.
    const MAX_LANES: usize = 12;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let n = if ONE_WORD { 16 } else { self.hashes.parameters.n };
        for group in self.order.chunks(L::COUNT) {
            // Spare lanes repeat the last chain.
            let chain = |lane: usize| usize::from(group[lane.min(group.len() - 1)]);
            let mut address = lanes.gather(inline!(|lane| self.addresses[chain(lane)]));
            let mut x = match self.start {
                Start::Nodes => {
                    lanes.gather2(inline!(|lane| read_short(&self.nodes[chain(lane) * n..][..n])))
                }
                Start::Secret(seed, kind) => {
                    let kind = lanes.splat(&crate::address::address(kind, 0, 0, 0));
                    let seed = lanes.splat2(&read_short(&seed[..n]));
                    self.hash(lanes, address.blend(kind, &TYPE_FIELD), seed)
                }
            };
            let (longest, shortest) = (self.steps[chain(0)], self.steps[chain(L::COUNT)]);
            let mut steps = lanes.zero();
            if L::COUNT > 1 && shortest < longest {
                steps = lanes.gather(inline!(|lane| [self.steps[chain(lane)]; 16]));
            }
            for step in 0..longest {
                let y = self.f(lanes, address, x);
                x = if L::COUNT > 1 && step >= shortest {
                    let busy = busy(lanes, step, steps);
                    [x[0].select(y[0], busy), if ONE_WORD { y[1] } else { x[1].select(y[1], busy) }]
                } else {
                    y
                };
                address = lanes.increment(address);
            }
            Word::scatter2(
                x,
                inline!(|lane, node| write_short(&node, &mut self.nodes[chain(lane) * n..][..n])),
            );
        }
    }
}

impl<const ONE_WORD: bool, const ROBUST: bool> Chains<'_, ONE_WORD, ROBUST> {
    /// `F`. The bytes of a word that pass the end of its node may be anything.
    #[inline(always)]
    fn f<L: Lanes>(&self, lanes: L, address: L::Word, mut x: [L::Word; 2]) -> [L::Word; 2] {
        let Hashes { parameters, haraka, tree, .. } = self.hashes;
        if const { ROBUST } {
            x = xor(x, davies_meyer(lanes, haraka.pi256(), [lanes.splat(tree), address]));
        }
        self.hash(lanes, address, [x[0], x[1] & lanes.splat2(&short_mask(parameters.n))[1]])
    }

    /// Haraka-512 of the address and a padded node.
    #[inline(always)]
    fn hash<L: Lanes>(&self, lanes: L, address: L::Word, [x0, x1]: [L::Word; 2]) -> [L::Word; 2] {
        let (haraka, tree, zero) =
            (self.hashes.haraka, lanes.splat(&self.hashes.tree), lanes.zero());
        if const { ONE_WORD } {
            [haraka.first_block(lanes, [tree, address, x0, zero]), zero]
        } else {
            davies_meyer(lanes, haraka.pi512(), [tree, address, x0, x1])
        }
    }
}
