//! HORST, the few-time signature of the message's digest.

use super::Node;
use super::hashes::{Hashes, Nodes, secrets};
use aes_round::__internal::{Depth, clearing_stack};
use chacha20::cipher::StreamCipher;
use core::array::from_fn;

/// The signature has all of this row of the tree, so that each path ends there.
const PATH: usize = 10;
const SUBTREES: usize = 64;
const PICKS: usize = 32;
/// Its secrets have the address of one more layer.
const LAYER: usize = 12;
/// The nodes of a signature.
pub(super) const LEN: usize = SUBTREES + PICKS * (1 + PATH);

/// The leaves that a digest reveals.
fn picks(digest: &[u8; 64]) -> [usize; PICKS] {
    from_fn(|i| u16::from_le_bytes(digest.as_chunks().0[i]).into())
}

/// Fills `signature`, and returns the root.
#[inline(never)]
pub(super) fn sign(
    hashes: &Hashes<'_>,
    seed: &Node,
    index: u64,
    digest: &[u8; 64],
    signature: &mut [Node],
) -> Node {
    let (top, reveals) = signature.split_at_mut(SUBTREES);
    let (reveals, picks) = (reveals.as_chunks_mut::<{ 1 + PATH }>().0, picks(digest));
    // Building each subtree as two halves saves 16 KiB of stack.
    const HALF: usize = PATH - 1;
    let (mut row, mut halves) = (Nodes::<{ 1 << HALF }>::ZERO, [[0; 32]; 2 * SUBTREES]);
    let row = &mut row.0;
    // BLAKE, ChaCha and Haraka spill secrets.
    clearing_stack(Depth::Batch, || {
        let mut stream = secrets(seed, LAYER, index);
        for (half, root) in halves.iter_mut().enumerate() {
            let here = || {
                (0..PICKS)
                    .filter(|&i| picks[i] >> HALF == half)
                    .map(|i| (i, picks[i] % (1 << HALF)))
            };
            stream.write_keystream(row.as_flattened_mut());
            here().for_each(|(i, leaf)| reveals[i][0] = row[leaf]);
            hashes.f(&[0; 32], row);
            *root = hashes.root(0, row, |j, row| {
                here().for_each(|(i, leaf)| reveals[i][1 + j] = row[(leaf >> j) ^ 1])
            });
        }
    });
    (0..PICKS).for_each(|i| reveals[i][1 + HALF] = halves[(picks[i] >> HALF) ^ 1]);
    hashes.up(HALF, &mut halves);
    top.copy_from_slice(&halves[..SUBTREES]);
    root(hashes, top)
}

/// The root, if every revealed secret leads to its node.
pub(super) fn verify(hashes: &Hashes<'_>, digest: &[u8; 64], signature: &[Node]) -> Option<Node> {
    let (top, reveals) = signature.split_at(SUBTREES);
    let (reveals, picks) = (reveals.as_chunks::<{ 1 + PATH }>().0, picks(digest));
    let mut leaves = from_fn(|i| reveals[i][0]);
    hashes.f(&[0; 32], &mut leaves);
    let reached = hashes.climb((0, PATH), leaves, picks, |i| &reveals[i][1..]);
    (0..PICKS).all(|i| reached[i] == top[picks[i] >> PATH]).then(|| root(hashes, top))
}

fn root(hashes: &Hashes<'_>, top: &[Node]) -> Node {
    hashes.root(PATH, &mut from_fn::<_, SUBTREES, _>(|i| top[i]), |_, _| {})
}
