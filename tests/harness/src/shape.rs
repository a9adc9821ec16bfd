//! How inputs are handed over, which must never change a result.

use std::ops::{Deref, DerefMut};

/// An alignment, a way to split a message, and a choice of bits to corrupt.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Bytes between the start of an allocation and a buffer in it.
    pub offset: usize,
    /// Lengths of the first pieces of a message. The last piece is the rest.
    pub splits: Vec<usize>,
    /// Seeds the choice of what to forge.
    pub seed: u64,
}

impl Default for Shape {
    fn default() -> Self {
        Self { offset: 1, splits: vec![1, 0, 30, 33, 64, 7], seed: 0 }
    }
}

impl Shape {
    /// A copy of `bytes` at this alignment. It ends where its allocation ends, so that memory
    /// checkers see any access beyond it.
    pub fn place(&self, bytes: &[u8]) -> Placed {
        let storage = [&vec![0; self.offset], bytes].concat().into_boxed_slice();
        Placed { storage, offset: self.offset }
    }

    /// A buffer of `len` bytes that nobody has written yet.
    pub fn blank(&self, len: usize) -> Placed {
        self.place(&vec![0xa5; len])
    }

    /// `bytes` in pieces, each in an allocation of its own.
    pub fn pieces(&self, mut bytes: &[u8]) -> Vec<Placed> {
        let lengths = self.splits.iter().copied().chain([usize::MAX]);
        lengths.map(|len| self.place(bytes.split_off(..len.min(bytes.len())).unwrap())).collect()
    }

    /// The source of forgeries.
    pub fn rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed)
    }
}

/// A buffer from [`Shape::place`].
#[derive(Clone, Debug)]
pub struct Placed {
    storage: Box<[u8]>,
    offset: usize,
}

impl Deref for Placed {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.storage[self.offset..]
    }
}

impl DerefMut for Placed {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.offset..]
    }
}

impl AsRef<[u8]> for Placed {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
