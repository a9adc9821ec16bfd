//! The chains of the simple sets with long nodes, with one chain in each register.
//!
//! Its four lanes are the input of Haraka-512: the two halves of the address, and the node.

use super::{Chains, TYPE_FIELD, busy};
use crate::address::address;
use crate::hashes::{Hashes, Start};
use aes_round::__internal::{
    Batch, Lanes, PACKED_BLOCKS, Word, halves, read_short, repeat, short_mask, write_short,
};
use aes_round::inline;
use haraka::__internal::Prepared;
use perm_hash::__internal::davies_meyer_packed;

const MOST_CHAINS: usize = 12;

pub(super) struct PackedChains<'a, const ONE_WORD: bool, const ROBUST: bool>(
    pub(super) Chains<'a, ONE_WORD, ROBUST>,
);

impl<const ONE_WORD: bool, const ROBUST: bool> Batch for PackedChains<'_, ONE_WORD, ROBUST> {
    const WORDS: usize = 1;
    const MESSAGES: bool = true;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, next: usize) {
        let Chains { hashes, start, addresses, steps, order, nodes } = &mut self.0;
        let (n, f) = (hashes.parameters.n, F::new(lanes, hashes));
        let mut staged = [[0; 32]; MOST_CHAINS];

        // Two narrower groups take less time than this one.
        while order.len() > 2 * next / PACKED_BLOCKS {
            let group;
            (group, *order) = order.split_at(order.len().min(L::COUNT / PACKED_BLOCKS));
            // Spare registers repeat the last chain.
            let chain =
                |lane: usize| usize::from(group[(lane / PACKED_BLOCKS).min(group.len() - 1)]);
            let at = lanes.gather(inline!(|lane| addresses[chain(lane)]));
            let first = match *start {
                Start::Nodes => {
                    for (node, &i) in staged.iter_mut().zip(group) {
                        *node = read_short(&nodes[usize::from(i) * n..][..n]);
                    }
                    lanes.gather(inline!(|lane| *halves(&staged[lane / PACKED_BLOCKS])[lane % 2]))
                }
                Start::Secret(seed, kind) => {
                    let at = at.blend(lanes.splat(&address(kind, 0, 0, 0)), &TYPE_FIELD);
                    f.hash(f.input(at, repeat(lanes, 2, read_short(&seed[..n]).as_chunks().0)))
                }
            };
            let (longest, shortest) = (steps[chain(0)], steps[chain(L::COUNT)]);
            let mut x = f.input(at, first);
            for _ in 0..shortest {
                x = f.step(x);
            }
            if shortest < longest {
                let counts = lanes.gather(inline!(|lane| [steps[chain(lane)]; 16]));
                for step in shortest..longest {
                    x = x.select(f.step(x), busy(lanes, step, counts));
                }
            }
            x.scatter(inline!(|lane, block| if lane % PACKED_BLOCKS >= 2 {
                staged[lane / PACKED_BLOCKS].as_chunks_mut().0[lane % 2] = block;
            }));
            for (node, &i) in staged.iter().zip(group) {
                write_short(node, &mut nodes[usize::from(i) * n..][..n]);
            }
        }
    }
}

/// `F` on the input in each register.
struct F<'a, L: Lanes> {
    lanes: L,
    haraka: &'a Prepared<'a>,
    /// The first lane of every input, and masks for the second and for the node.
    tree: L::Word,
    of_address: L::Word,
    of_node: L::Word,
}

impl<'a, L: Lanes> F<'a, L> {
    #[inline(always)]
    fn new(lanes: L, hashes: &Hashes<'a>) -> Self {
        let (zero, ones, mask) = ([0; 16], [0xff; 16], short_mask(hashes.parameters.n));
        Self {
            lanes,
            haraka: hashes.haraka,
            tree: repeat(lanes, PACKED_BLOCKS, &[hashes.tree, zero, zero, zero]),
            of_address: repeat(lanes, PACKED_BLOCKS, &[zero, ones, zero, zero]),
            of_node: repeat(lanes, PACKED_BLOCKS, &[zero, zero, ones, *halves(&mask)[1]]),
        }
    }

    #[inline(always)]
    fn input(&self, address: L::Word, node: L::Word) -> L::Word {
        (self.tree ^ (node & self.of_node)).select(address, self.of_address)
    }

    #[inline(always)]
    fn hash(&self, input: L::Word) -> L::Word {
        davies_meyer_packed(self.lanes, self.haraka.pi512(), input)
    }

    /// The input of the chain's next call.
    #[inline(always)]
    fn step(&self, input: L::Word) -> L::Word {
        self.input(self.lanes.increment(input), self.hash(input))
    }
}
