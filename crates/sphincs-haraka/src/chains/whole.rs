//! The chains of the simple sets with long nodes, with one chain in each register.
//!
//! Its four lanes are the input of Haraka-512: the two halves of the address, and the node.

use super::{Chains, TYPE_FIELD, busy};
use crate::address::address;
use crate::hashes::Start;
use aes_round::__internal::{
    Batch, Lanes, WHOLE, Word, halves, read_short, repeat, short_mask, write_short,
};
use aes_round::inline;
use perm_hash::__internal::davies_meyer_whole;

const MOST_CHAINS: usize = 12;

pub(super) struct Whole<'a, const ONE_WORD: bool, const ROBUST: bool>(
    pub(super) Chains<'a, ONE_WORD, ROBUST>,
);

impl<const ONE_WORD: bool, const ROBUST: bool> Batch for Whole<'_, ONE_WORD, ROBUST> {
    const WORDS: usize = 1;
    const MESSAGES: bool = true;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, next: usize) {
        let Chains { hashes, start, addresses, steps, order, nodes } = &mut self.0;
        let (n, pi, zero) = (hashes.parameters.n, hashes.haraka.pi512(), [0; 16]);
        let (mask, tree) = (short_mask(n), repeat(lanes, WHOLE, &[hashes.tree, zero, zero, zero]));
        let of_address = repeat(lanes, WHOLE, &[zero, [0xff; 16], zero, zero]);
        let of_node = repeat(lanes, WHOLE, &[zero, zero, [0xff; 16], *halves(&mask)[1]]);
        let mut staged = [[0; 32]; MOST_CHAINS];

        // Two narrower groups take less time than this one.
        while order.len() > 2 * next / WHOLE {
            let group;
            (group, *order) = order.split_at(order.len().min(L::COUNT / WHOLE));
            // Spare registers repeat the last chain.
            let chain = |lane: usize| usize::from(group[(lane / WHOLE).min(group.len() - 1)]);
            let mut at = lanes.gather(inline!(|lane| addresses[chain(lane)]));
            let mut x = match *start {
                Start::Nodes => {
                    for (node, &i) in staged.iter_mut().zip(group) {
                        *node = read_short(&nodes[usize::from(i) * n..][..n]);
                    }
                    lanes.gather(inline!(|lane| *halves(&staged[lane / WHOLE])[lane % 2]))
                }
                Start::Secret(seed, kind) => {
                    let at = at.blend(lanes.splat(&address(kind, 0, 0, 0)), &TYPE_FIELD);
                    let seed = repeat(lanes, 2, read_short(&seed[..n]).as_chunks().0);
                    davies_meyer_whole(lanes, pi, (seed & of_node) ^ tree ^ (at & of_address))
                }
            };
            let (longest, shortest) = (steps[chain(0)], steps[chain(L::COUNT)]);
            let mut counts = lanes.zero();
            if shortest < longest {
                counts = lanes.gather(inline!(|lane| [steps[chain(lane)]; 16]));
            }
            for step in 0..longest {
                let y = davies_meyer_whole(lanes, pi, tree ^ (at & of_address) ^ (x & of_node));
                x = if step >= shortest { x.select(y, busy(lanes, step, counts)) } else { y };
                at = lanes.increment(at);
            }
            x.scatter(inline!(|lane, block| if lane % WHOLE < 2 {
                staged[lane / WHOLE].as_chunks_mut().0[lane % 2] = block;
            }));
            for (node, &i) in staged.iter().zip(group) {
                write_short(node, &mut nodes[usize::from(i) * n..][..n]);
            }
        }
    }
}
