//! `F`, `H` and the stream of secrets, on many nodes at once.

use super::blake::blake256;
use super::{Masks, Node};
use aes_round::__internal::{Backend, Kernel, Lanes, Parallelism, wipe};
use chacha20::ChaCha12;
use chacha20::cipher::KeyIvInit;
use haraka::{Haraka256, Haraka512};
use perm_hash::__internal::FixedHashOn;

/// The nodes in a batch: a multiple of every backend's widest group, and of ChaCha's.
pub(super) const BATCH: usize = 288;

/// Nodes that may be secret. They start at a cache line, and are wiped on drop.
#[repr(align(64))]
pub(super) struct Nodes<const N: usize>(pub(super) [Node; N]);

impl<const N: usize> Nodes<N> {
    /// As a constant it is initialized in place. The expression would take twice the stack.
    pub(super) const ZERO: Self = Self([[0; 32]; N]);
}

impl<const N: usize> Drop for Nodes<N> {
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}

pub(super) struct Hashes<'a> {
    pub(super) backend: Backend,
    pub(super) masks: &'a Masks,
    /// The inputs of the next batch.
    pub(super) inputs: &'a mut [Node; BATCH],
}

impl Hashes<'_> {
    /// `F` of the first inputs, with no mask.
    pub(super) fn f(&self, outputs: &mut [Node]) {
        Haraka256::hash_many_on(self.backend, &self.inputs[..outputs.len()], outputs)
            .expect("the lengths match");
    }

    /// Takes each of the `chains` from position `j` to the next.
    pub(super) fn step(&mut self, j: usize, chains: &mut [Node]) {
        for chains in chains.chunks_mut(BATCH) {
            self.backend.run(Masking {
                nodes: chains,
                masks: &[self.masks[j]; 2],
                masked: self.inputs,
            });
            self.f(chains);
        }
    }

    /// Puts `H` at height `z` of each pair of `nodes` into their first half.
    pub(super) fn up(&mut self, z: usize, nodes: &mut [Node]) {
        for first in (0..nodes.len()).step_by(BATCH) {
            let count = BATCH.min(nodes.len() - first);
            let masks = &self.masks.as_chunks().0[z];
            self.backend.run(Masking {
                nodes: &nodes[first..][..count],
                masks,
                masked: self.inputs,
            });
            let pairs = self.inputs[..count].as_flattened().as_chunks().0;
            Haraka512::hash_many_on(self.backend, pairs, &mut nodes[first / 2..][..count / 2])
                .expect("the lengths match");
        }
    }

    /// The root of a tree whose leaves lie at height `z`. `visit` gets each row below it, with its number.
    pub(super) fn root(
        &mut self,
        z: usize,
        nodes: &mut [Node],
        mut visit: impl FnMut(usize, &[Node]),
    ) -> Node {
        for j in 0..nodes.len().ilog2() as usize {
            let len = nodes.len() >> j;
            visit(j, &nodes[..len]);
            self.up(z + j, &mut nodes[..len]);
        }
        nodes[0]
    }

    /// Takes each of the `nodes`, which have these `places` at height `z`, along its path of `len` nodes.
    pub(super) fn climb<'p, const N: usize>(
        &mut self,
        (z, len): (usize, usize),
        mut nodes: [Node; N],
        places: [usize; N],
        path: impl Fn(usize) -> &'p [Node],
    ) -> [Node; N] {
        let mut pairs = [[[0; 32]; 2]; N];
        for j in 0..len {
            for (i, pair) in pairs.iter_mut().enumerate() {
                let side = (places[i] >> j) & 1;
                (pair[side], pair[1 - side]) = (nodes[i], path(i)[j]);
            }
            self.up(z + j, pairs.as_flattened_mut());
            nodes.copy_from_slice(&pairs.as_flattened()[..N]);
        }
        nodes
    }
}

/// The stream of the secrets of one key. `position` counts the leaves of all trees in the layer.
pub(super) fn secrets(seed: &Node, layer: usize, position: u64) -> ChaCha12 {
    let address = layer as u64 | (position >> 5) << 4 | position << 59;
    ChaCha12::new(&blake256(&[seed, &address.to_le_bytes()]).into(), &[0; 12].into())
}

/// Adds two masks to the nodes in turn. It is a kernel only so that it gets the widest registers.
struct Masking<'a> {
    nodes: &'a [Node],
    masks: &'a [Node; 2],
    masked: &'a mut [Node; BATCH],
}

impl Kernel for Masking<'_> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let masks: [u8; 64] =
            *self.masks.as_flattened().first_chunk().expect("they have that size");
        let (pairs, odd) = self.nodes.as_flattened().as_chunks::<64>();
        for (masked, pair) in
            self.masked.as_flattened_mut().as_chunks_mut::<64>().0.iter_mut().zip(pairs)
        {
            *masked = core::array::from_fn(|i| pair[i] ^ masks[i]);
        }
        if let Some(odd) = odd.first_chunk::<32>() {
            self.masked[2 * pairs.len()] = core::array::from_fn(|i| odd[i] ^ masks[i]);
        }
    }
}
