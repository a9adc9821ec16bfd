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
///
/// The calls of a batch share an address, and each adds an [`offset`] to it with an XOR. That is the sum
/// wherever the two have no bit in common.
#[derive(Clone, Copy)]
pub(crate) struct Address(pub(crate) Kind, pub(crate) [usize; 3]);

impl Address {
    #[inline(always)]
    pub(crate) fn bytes(self) -> Bytes16 {
        words(self.0 as usize, self.1)
    }
}

/// What one call of a batch adds to the three words of the shared address.
#[inline(always)]
pub(crate) fn offset(offset: [usize; 3]) -> Bytes16 {
    words(0, offset)
}

#[inline(always)]
fn words(w0: usize, [w1, w2, w3]: [usize; 3]) -> Bytes16 {
    ((w0 as u128) << 96 | (w1 as u128) << 64 | (w2 as u128) << 32 | w3 as u128).to_be_bytes()
}
