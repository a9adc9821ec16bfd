//! One layer of the hypertree: a tree of WOTS keys, one of which signs the root below.

use super::Node;
use super::hashes::{Hashes, Nodes, secrets};
use crate::chains::{TOP, sort};
use aes_round::__internal::{Depth, clearing_stack};
use chacha20::cipher::StreamCipher;
use core::array::from_fn;

pub(super) const HEIGHT: usize = 5;
const LEAVES: usize = 1 << HEIGHT;
const CHAINS: usize = 67;
/// The height of an L-tree, which turns the ends of a key's chains into its leaf.
const L_HEIGHT: usize = 7;
/// The keys whose chains share the lanes.
const KEYS: usize = 8;
/// ChaCha is fastest on whole groups of four blocks, so a key takes this many secrets and drops the last.
const DRAWN: usize = CHAINS.next_multiple_of(8);

/// The chain values and the path.
pub(super) type Layer = [Node; CHAINS + HEIGHT];

/// The nibbles of `message`, and then the three of its checksum, all with the low one first.
fn digits(message: &Node) -> [u8; CHAINS] {
    let mut digits = [0; CHAINS];
    for (pair, byte) in digits.as_chunks_mut().0.iter_mut().zip(message) {
        *pair = [byte & 15, byte >> 4];
    }
    let checksum: u16 = digits[..64].iter().map(|&nibble| 15 - u16::from(nibble)).sum();
    digits[64..].copy_from_slice(&[0, 4, 8].map(|shift| (checksum >> shift) as u8 & 15));
    digits
}

/// Builds the tree that has the leaf `position` of a `layer`, signs `message` with that leaf, and returns the root.
#[inline(never)]
pub(super) fn sign(
    hashes: &Hashes<'_>,
    seed: &Node,
    (layer, position): (usize, u64),
    message: &Node,
    signature: &mut Layer,
) -> Node {
    let (signer, digits) = (position as usize % LEAVES, digits(message));
    let (mut leaves, mut chains) =
        ([[0; 32]; LEAVES], Nodes::<{ (KEYS - 1) * CHAINS + DRAWN }>::ZERO);
    let chains = &mut chains.0;
    // BLAKE, ChaCha and Haraka spill secrets.
    clearing_stack(Depth::Batch, || {
        for (group, leaves) in leaves.as_chunks_mut::<KEYS>().0.iter_mut().enumerate() {
            for key in 0..KEYS {
                let position = position - signer as u64 + (group * KEYS + key) as u64;
                secrets(seed, layer, position)
                    .write_keystream(chains[key * CHAINS..][..DRAWN].as_flattened_mut());
            }
            let chains = &mut chains[..KEYS * CHAINS];
            for j in 0..=TOP {
                if signer / KEYS == group {
                    for i in (0..CHAINS).filter(|&i| usize::from(digits[i]) == j) {
                        signature[i] = chains[signer % KEYS * CHAINS + i];
                    }
                }
                if j < TOP {
                    hashes.step(j, chains);
                }
            }
            *leaves = l_trees(hashes, chains);
        }
    });
    hashes.root(L_HEIGHT, &mut leaves, |j, row| signature[CHAINS + j] = row[(signer >> j) ^ 1])
}

/// The root that `signature` leads to from the leaf `position`.
pub(super) fn verify(
    hashes: &Hashes<'_>,
    position: u64,
    message: &Node,
    signature: &Layer,
) -> Node {
    // All chains end at the same step. So in the order of their digits, those at work are the first few.
    let ((places, started), chains) = (sort::<CHAINS>(&digits(message)), &mut [[0; 32]; CHAINS]);
    places.iter().zip(signature).for_each(|(&place, value)| chains[usize::from(place)] = *value);
    (0..TOP).for_each(|j| hashes.step(j, &mut chains[..started[j].into()]));
    let leaf = l_trees(hashes, &mut places.map(|place| chains[usize::from(place)]));
    let [root] = hashes
        .climb((L_HEIGHT, HEIGHT), leaf, [position as usize % LEAVES], |_| &signature[CHAINS..]);
    root
}

/// The leaves of `N` keys. An L-tree joins a full tree on 64 of the `ends` with a small one on the last three.
fn l_trees<const N: usize>(hashes: &Hashes<'_>, ends: &mut [Node]) -> [Node; N] {
    let [x, y, z]: [[Node; N]; 3] = from_fn(|i| from_fn(|key| ends[key * CHAINS + 64 + i]));
    (1..N).for_each(|key| ends.copy_within(key * CHAINS..key * CHAINS + 64, key * 64));
    (0..L_HEIGHT - 1).for_each(|height| hashes.up(height, &mut ends[..(N * 64) >> height]));
    let join = |height, left: &[Node], right: &[Node]| -> [Node; N] {
        let pairs: &mut [_; N] = &mut from_fn(|key| [left[key], right[key]]);
        hashes.up(height, pairs.as_flattened_mut());
        from_fn(|key| pairs.as_flattened()[key])
    };
    let small = join(0, &x, &y);
    let small = join(1, &small, &z);
    join(L_HEIGHT - 1, ends, &small)
}
