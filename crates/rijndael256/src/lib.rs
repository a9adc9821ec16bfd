#![no_std]
#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

mod layout;
mod rounds;
mod schedule;

pub use cipher::{self, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};

use aes_round::__internal::Backend;
use cipher::array::Array;
use cipher::consts::{U24, U32};
use cipher::{
    AlgorithmName, Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherEncBackend,
    BlockCipherEncClosure, BlockSizeUser, InOut, InOutBuf, Key, KeySizeUser, ParBlocks,
    ParBlocksSizeUser,
};
use core::fmt;
use perm_hash::__internal::{apply, apply_many};
use schedule::Schedule;

/// Rijndael with a 32-byte block and key.
#[derive(Clone)]
pub struct Rijndael256 {
    schedule: Schedule,
    backend: Backend,
}

impl KeySizeUser for Rijndael256 {
    type KeySize = U32;
}

impl KeyInit for Rijndael256 {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        __internal::new_on(Backend::detect(), &key.0)
    }
}

impl BlockSizeUser for Rijndael256 {
    type BlockSize = U32;
}

/// The backend that `cipher` hands to a mode. Only a program that calls it compiles the kernels.
struct Blocks<'a>(&'a Rijndael256);

impl BlockSizeUser for Blocks<'_> {
    type BlockSize = U32;
}

impl ParBlocksSizeUser for Blocks<'_> {
    /// A multiple of the lanes of every backend.
    type ParBlocksSize = U24;
}

macro_rules! direction {
    ($inverse:literal, $cipher:ident $with:ident $closure:ident, $backend:ident $one:ident $par:ident $tail:ident) => {
        impl $cipher for Rijndael256 {
            #[inline]
            fn $with(&self, f: impl $closure<BlockSize = U32>) {
                f.call(&Blocks(self));
            }
        }

        impl $backend for Blocks<'_> {
            #[cfg_attr(lazy_kernels, inline)]
            fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                apply::<$inverse, 32, 2>(
                    self.0.backend,
                    &self.0.schedule,
                    &mut block.into_out_with_copied_in().0,
                );
            }

            #[inline]
            fn $par(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.$tail(blocks.into_buf());
            }

            #[cfg_attr(lazy_kernels, inline)]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                let blocks = Array::cast_slice_to_core_mut(blocks.into_out_with_copied_in());
                apply_many::<$inverse, 32, 2>(self.0.backend, &self.0.schedule, blocks);
            }
        }
    };
}

direction!(false, BlockCipherEncrypt encrypt_with_backend BlockCipherEncClosure,
    BlockCipherEncBackend encrypt_block encrypt_par_blocks encrypt_tail_blocks);
direction!(true, BlockCipherDecrypt decrypt_with_backend BlockCipherDecClosure,
    BlockCipherDecBackend decrypt_block decrypt_par_blocks decrypt_tail_blocks);

impl AlgorithmName for Rijndael256 {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rijndael256")
    }
}

impl fmt::Debug for Rijndael256 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rijndael256").finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl cipher::zeroize::ZeroizeOnDrop for Rijndael256 {}

/// What `aes-hashes` and the tests build on. Not promised: any release may change it.
#[doc(hidden)]
pub mod __internal {
    pub use crate::layout::{Layout, Rearrangement, split_bytes};
    pub use crate::rounds::{ROUND_KEYS, round, split_round};

    use crate::{Backend, Rijndael256, Schedule};

    /// A cipher that expands its key and computes on `backend`.
    #[inline]
    pub fn new_on(backend: Backend, key: &[u8; 32]) -> Rijndael256 {
        Rijndael256 { schedule: Schedule::new(backend, key), backend }
    }
}
