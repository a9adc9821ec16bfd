//! The 32-byte addresses that make every hash call distinct. All fields are big-endian.

use aes_round::__internal::Bytes16;

/// The type field.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Chain = 0,
    WotsKey = 1,
    TreeNode = 2,
    ForsNode = 3,
    ForsKey = 4,
    WotsSecret = 5,
    ForsSecret = 6,
}

/// The first half of an address, which is the same throughout a tree.
pub(crate) fn tree_address(layer: usize, tree: u64) -> Bytes16 {
    // Not through a `u128`: Rust 1.89 gets that wrong in optimized WebAssembly.
    let mut bytes = [0; 16];
    bytes[..4].copy_from_slice(&(layer as u32).to_be_bytes());
    bytes[8..].copy_from_slice(&tree.to_be_bytes());
    bytes
}

/// The second half: the type and three words.
pub(crate) fn address(kind: Kind, w1: usize, w2: usize, w3: usize) -> Bytes16 {
    ((kind as u128) << 96 | (w1 as u128) << 64 | (w2 as u128) << 32 | w3 as u128).to_be_bytes()
}
