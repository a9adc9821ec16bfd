//! `F`, `H` and the stream of secrets, on many nodes at once.

use super::blake::blake256;
use super::{Masks, Node};
use aes_round::__internal::{Backend, wipe};
use chacha20::ChaCha12;
use chacha20::cipher::KeyIvInit;
use perm_hash::__internal::hash_masked;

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
}

impl Hashes<'_> {
    /// Haraka of each `W` blocks of `nodes`, masked with the start of `masks`.
    fn hash<const W: usize>(&self, masks: &[u8], nodes: &mut [Node]) {
        let mask = masks.as_chunks().0.first_chunk::<W>().expect("there are enough");
        hash_masked(self.backend, haraka::__internal::pi(), mask, nodes);
    }

    /// Replaces each of the `nodes` by `F` of its sum with `mask`.
    pub(super) fn f(&self, mask: &Node, nodes: &mut [Node]) {
        self.hash::<2>(mask, nodes);
    }

    /// Takes each of the `chains` from position `j` to the next.
    pub(super) fn step(&self, j: usize, chains: &mut [Node]) {
        self.f(&self.masks[j], chains);
    }

    /// Puts `H` at height `z` of each pair of `nodes` into their first half.
    pub(super) fn up(&self, z: usize, nodes: &mut [Node]) {
        self.hash::<4>(self.masks[2 * z..].as_flattened(), nodes);
    }

    /// The root of a tree whose leaves lie at height `z`. `visit` gets each row below it, with its number.
    pub(super) fn root(
        &self,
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
        &self,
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
