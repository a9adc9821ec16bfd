//! The bare compression functions.
//!
//! **Hazardous:** there is no padding, initial value or output transformation here, and those of
//! `LuffaStar`, `Mdc2`, `Mjh` and `MjhDouble` are not collision resistant on their own.
//!
//! ```
//! use aes_hashes::{DaviesMeyer, hazmat::CompressionFunction};
//!
//! let mut state = [0; 32];
//! DaviesMeyer::compress(&mut state, &[0; 32]);
//! assert_eq!(state[..4], [0xc6, 0x22, 0x7e, 0x77]);
//! ```

use perm_hash::__internal::Compression;

/// A compression function on a state of `STATE` bytes and blocks of `BLOCK`. This trait is sealed.
pub trait CompressionFunction<const STATE: usize, const BLOCK: usize>: Compression {
    /// Folds one block into `state`.
    fn compress(state: &mut [u8; STATE], block: &[u8; BLOCK]);
}
