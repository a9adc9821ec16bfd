//! The backend that `cipher` hands to a mode. It is the same for every size of key.

use crate::schedule::Schedule;
use aes_round::__internal::{Backend, Kernel, Lanes, Parallelism};
use cipher::consts::{U16, U32};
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
    /// Every backend's widest group divides it. A mode copies arrays of this size, and takes what is left
    /// one block at a time, so with 24 blocks CTR takes a quarter longer on Zen 3.
    type ParBlocksSize = U16;
}

impl Expanded {
    /// Runs a mode. Next to packed states its own XORs and copies would take most of the time, so there
    /// it gets the wide registers too. Elsewhere its wide loads would wait for our narrower stores.
    #[inline(always)]
    pub(crate) fn run_mode(&self, mode: impl FnOnce()) {
        if self.backend.tuning(usize::MAX).cheap_permutes {
            self.backend.run(Mode(mode))
        } else {
            mode()
        }
    }
}

struct Mode<F>(F);

impl<F: FnOnce()> Kernel for Mode<F> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Packed;

    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        self.0()
    }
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
