//! Merkle trees of one height, side by side, with their nodes numbered across all of them.

use crate::address::{Address, Kind, offset};
use crate::hashes::Hashes;
use crate::parameters::MAX_N;
use aes_round::__internal::BATCHES_PAY;
use core::array::from_fn;

pub(crate) struct Forest<'a> {
    pub(crate) hashes: &'a Hashes<'a>,
    /// The type and first word of the nodes' addresses.
    pub(crate) kind: Kind,
    pub(crate) key_pair: usize,
    pub(crate) height: usize,
    /// The leaf that is revealed in each tree.
    pub(crate) revealed: &'a [usize],
}

impl Forest<'_> {
    /// Computes every root, and gives `path(tree, z, node)` the siblings above the revealed leaves.
    ///
    /// `BATCH` is a power of two. `leaves(first, nodes)` fills `nodes` from leaf `first` on. Each level waits until it has
    /// `BATCH` nodes, from any of the trees, so the lanes stay full right up to the roots.
    #[inline(never)]
    pub(crate) fn build<const BATCH: usize, const MAX_HEIGHT: usize>(
        &self,
        mut leaves: impl FnMut(usize, &mut [u8]),
        mut path: impl FnMut(usize, usize, &[u8]),
        roots: &mut [u8],
    ) {
        let (n, total) = (self.hashes.parameters.n, self.revealed.len() << self.height);
        let offsets: [_; BATCH] = from_fn(|i| offset([0, 0, i]));
        let mut levels = [[[0; MAX_N]; BATCH]; MAX_HEIGHT];
        for start in (0..total).step_by(BATCH) {
            let made = total.min(start + BATCH);
            leaves(start, &mut levels[0].as_flattened_mut()[..(made - start) * n]);
            for z in 0..self.height {
                let end = made >> z;
                if !end.is_multiple_of(BATCH) && made < total {
                    break;
                }
                let first = (end - 1) / BATCH * BATCH;
                let (lower, upper) = levels.split_at_mut(z + 1);
                let children = &mut lower[z].as_flattened_mut()[..(end - first) * n];

                for tree in first >> (self.height - z)..=(end - 1) >> (self.height - z) {
                    let sibling = (self.revealed[tree] >> z) ^ 1;
                    if (first..end).contains(&sibling) {
                        path(tree, z, &children[(sibling - first) * n..][..n]);
                    }
                }

                let parents = if z + 1 == self.height {
                    &mut roots[first / 2 * n..]
                } else {
                    &mut upper[0].as_flattened_mut()[first / 2 % BATCH * n..]
                };
                let address = &Address(self.kind, [self.key_pair, z + 1, first / 2]);
                self.hashes.t(address, &offsets[..(end - first) / 2], children, parents);
            }
        }
    }

    /// Turns the revealed leaves in `nodes` into roots, given the siblings `path(tree, z)`.
    ///
    /// It takes `BATCH` trees at a time.
    #[inline(never)]
    pub(crate) fn climb<'p, const BATCH: usize>(
        &self,
        nodes: &mut [u8],
        path: &dyn Fn(usize, usize) -> &'p [u8],
    ) {
        let n = self.hashes.parameters.n;
        let (mut pairs, mut offsets) = ([[0; 2 * MAX_N]; BATCH], [[0; 16]; BATCH]);
        let pairs = pairs.as_flattened_mut();
        for z in 0..self.height {
            for first in (0..self.revealed.len()).step_by(BATCH) {
                let (count, nodes) =
                    (BATCH.min(self.revealed.len() - first), &mut nodes[first * n..]);
                for (i, &leaf) in self.revealed[first..][..count].iter().enumerate() {
                    let side = (leaf >> z) & 1;
                    copy_node(&nodes[i * n..][..n], &mut pairs[(2 * i + side) * n..][..n]);
                    copy_node(path(first + i, z), &mut pairs[(2 * i + 1 - side) * n..][..n]);
                    offsets[i] = offset([0, 0, leaf >> (z + 1)]);
                }
                let address = &Address(self.kind, [self.key_pair, z + 1, 0]);
                self.hashes.t(address, &offsets[..count], &mut pairs[..2 * count * n], nodes);
            }
        }
    }
}

/// A length that the compiler knows saves a call of `memcpy`. A microcontroller saves the flash instead.
#[inline(always)]
fn copy_node(from: &[u8], to: &mut [u8]) {
    if BATCHES_PAY && to.len() == 16 {
        to[..16].copy_from_slice(&from[..16])
    } else {
        to.copy_from_slice(from)
    }
}
