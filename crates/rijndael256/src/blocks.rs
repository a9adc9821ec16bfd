//! The backend that `cipher` hands to a mode. It is the same for every size of key.

use crate::schedule::Schedule;
use aes_round::__internal::Backend;
use cipher::consts::{U24, U32};
use cipher::{
    Block, BlockCipherDecBackend, BlockCipherEncBackend, BlockSizeUser, InOut, InOutBuf, ParBlocks,
    ParBlocksSizeUser,
};
use perm_hash::__internal::{apply, apply_many};

/// An expanded key. Only a program that calls its kernels compiles them.
#[derive(Clone)]
pub(crate) struct Expanded {
    pub(crate) schedule: Schedule,
    pub(crate) backend: Backend,
}

impl BlockSizeUser for Expanded {
    type BlockSize = U32;
}

impl ParBlocksSizeUser for Expanded {
    /// A multiple of the lanes of every backend.
    type ParBlocksSize = U24;
}

macro_rules! direction {
    ($inverse:literal, $backend:ident $one:ident $par:ident $tail:ident) => {
        impl $backend for Expanded {
            #[cfg_attr(not(debug_assertions), inline)]
            fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                apply::<$inverse, U32, 2>(self.backend, &self.schedule, block);
            }

            #[inline]
            fn $par(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.$tail(blocks.into_buf());
            }

            #[cfg_attr(not(debug_assertions), inline)]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                apply_many::<$inverse, U32, 2>(self.backend, &self.schedule, blocks);
            }
        }
    };
}

direction!(false, BlockCipherEncBackend encrypt_block encrypt_par_blocks encrypt_tail_blocks);
direction!(true, BlockCipherDecBackend decrypt_block decrypt_par_blocks decrypt_tail_blocks);
