//! `PRF` and `F`, with one chain in each lane and its value kept in registers.

use crate::hashes::{Hashes, Start};
use crate::parameters::MAX_LEN;
use aes_round::__internal::{
    Batch, Block, Kernel, Lanes, Parallelism, Word, read_short, short_mask, top_rung, write_short,
    xor,
};
use haraka::__internal::{pi256, pi512};
use perm_hash::__internal::davies_meyer;

const TYPE_FIELD: Block = (0xff_u128 << 96).to_be_bytes();

pub(crate) fn run<const ONE_WORD: bool, const ROBUST: bool>(
    hashes: &Hashes<'_>,
    start: Start<'_>,
    addresses: &[Block],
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
    let mut order = core::array::from_fn(|i| i as u8);
    if steps.iter().any(|&count| count != steps[0]) {
        let mut ends = [0; 16];
        for &count in steps {
            ends[usize::from(count)] += 1;
        }
        for count in (0..15).rev() {
            ends[count] += ends[count + 1];
        }
        for (i, &count) in steps.iter().enumerate() {
            ends[usize::from(count)] -= 1;
            order[ends[usize::from(count)]] = i as u8;
        }
    }
    order
}

/// With `ONE_WORD` nodes a fifth of the AES rounds are constant or unused, and drop out.
struct Chains<'a, const ONE_WORD: bool, const ROBUST: bool> {
    hashes: &'a Hashes<'a>,
    start: Start<'a>,
    addresses: &'a [Block],
    steps: &'a [u8],
    order: &'a [u8],
    nodes: &'a mut [u8],
}

impl<const ONE_WORD: bool, const ROBUST: bool> Kernel for Chains<'_, ONE_WORD, ROBUST> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[cfg_attr(optimized, inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) {
        top_rung(lanes, &mut self);
    }
}

impl<const ONE_WORD: bool, const ROBUST: bool> Batch for Chains<'_, ONE_WORD, ROBUST> {
    /// The state of the permutation, and an address.
    const WORDS: usize = 5;

    #[cfg_attr(optimized, inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L, _: usize) {
        let Hashes { parameters, seeded, tree, .. } = self.hashes;
        let n = if ONE_WORD { 16 } else { parameters.n };
        let (tree, mask) = (lanes.splat(tree), lanes.splat2(&short_mask(n))[1]);
        let truncate = |[x0, x1]: [L::Word; 2], zero| [x0, if ONE_WORD { zero } else { x1 }];

        for group in self.order.chunks(L::COUNT) {
            // Spare lanes repeat the last chain.
            let chain = |lane: usize| usize::from(group[lane.min(group.len() - 1)]);
            let mut address = lanes.gather(
                #[inline(always)]
                |lane| self.addresses[chain(lane)],
            );
            let mut x = match self.start {
                Start::Nodes => lanes.gather2(
                    #[inline(always)]
                    |lane| read_short(&self.nodes[chain(lane) * n..][..n]),
                ),
                Start::Secret(seed, kind) => {
                    let kind = lanes.splat(&crate::address::address(kind, 0, 0, 0));
                    let [s0, s1] = truncate(lanes.splat2(&read_short(seed)), lanes.zero());
                    davies_meyer(
                        lanes,
                        pi512(seeded),
                        [tree, address.blend(kind, &TYPE_FIELD), s0, s1],
                    )
                }
            };
            let (longest, shortest) = (self.steps[chain(0)], self.steps[chain(L::COUNT)]);
            for step in 0.. {
                if step >= shortest {
                    Word::scatter2(
                        x,
                        #[inline(always)]
                        |lane, node| {
                            if self.steps[chain(lane)] == step {
                                write_short(&node, &mut self.nodes[chain(lane) * n..][..n]);
                            }
                        },
                    );
                    if step == longest {
                        break;
                    }
                }
                if const { ROBUST } {
                    x = xor(x, davies_meyer(lanes, pi256(seeded), [tree, address]));
                }
                let [x0, x1] = truncate([x[0], x[1] & mask], lanes.zero());
                x = davies_meyer(lanes, pi512(seeded), [tree, address, x0, x1]);
                address = lanes.increment(address);
            }
        }
    }
}
