//! The three ciphers and their `cipher` traits.

use crate::blocks::Expanded;
use crate::schedule::Schedule;
use aes_round::__internal::Backend;
use cipher::consts::{U16, U24, U32};
use cipher::inout::NotEqualError;
use cipher::{
    AlgorithmName, Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherDecrypt,
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOutBuf, Key,
    KeyInit, KeySizeUser,
};
use core::fmt;

/// Lets tests choose the backend.
pub trait NewOn: KeyInit {
    /// A cipher that expands its key and computes on `backend`.
    fn new_on(backend: Backend, key: &Key<Self>) -> Self;
}

/// Calls that need no mode go straight to a kernel. The traits' own would cut a slice into `ParBlocks`, which
/// are too few for two wide AES units.
macro_rules! directions {
    ($name:ident: $($trait:ident $closure:ident $with:ident $one:ident $inout:ident $in_place:ident $b2b:ident $all:ident;)*) => {$(
        impl $trait for $name {
            #[inline]
            fn $with(&self, f: impl $closure<BlockSize = U32>) {
                self.0.run_mode(aes_round::inline!(|| f.call(&self.0)));
            }

            #[inline]
            fn $one(&self, block: &mut Block<Self>) {
                self.0.$one(block.into());
            }

            #[inline]
            fn $inout(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.0.$all(blocks);
            }

            #[inline]
            fn $in_place(&self, blocks: &mut [Block<Self>]) {
                self.$inout(blocks.into());
            }

            #[inline]
            fn $b2b(&self, input: &[Block<Self>], output: &mut [Block<Self>]) -> Result<(), NotEqualError> {
                InOutBuf::new(input, output).map(|blocks| self.$inout(blocks))
            }
        }
    )*};
}

macro_rules! cipher_type {
    ($(#[$doc:meta])* $name:ident, key = $key:ty) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Expanded);

        impl KeySizeUser for $name {
            type KeySize = $key;
        }

        impl KeyInit for $name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self::new_on(Backend::detect(), key)
            }
        }

        #[doc(hidden)]
        impl NewOn for $name {
            #[inline]
            fn new_on(backend: Backend, key: &Key<Self>) -> Self {
                Self(Expanded { schedule: Schedule::new(backend, &key.0), backend })
            }
        }

        impl BlockSizeUser for $name {
            type BlockSize = U32;
        }

        directions! {
            $name:
            BlockCipherEncrypt BlockCipherEncClosure encrypt_with_backend encrypt_block
                encrypt_blocks_inout encrypt_blocks encrypt_blocks_b2b encrypt_tail_blocks;
            BlockCipherDecrypt BlockCipherDecClosure decrypt_with_backend decrypt_block
                decrypt_blocks_inout decrypt_blocks decrypt_blocks_b2b decrypt_tail_blocks;
        }

        impl AlgorithmName for $name {
            fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(stringify!($name))
            }
        }

        aes_round::holds_secrets!($name);
    };
}

cipher_type! {
    /// Rijndael with a 32-byte block and key.
    Rijndael256, key = U32
}

cipher_type! {
    /// Rijndael with a 32-byte block and a 24-byte key. It has 14 rounds too.
    Rijndael256Key192, key = U24
}

cipher_type! {
    /// Rijndael with a 32-byte block and a 16-byte key. It has 14 rounds too.
    Rijndael256Key128, key = U16
}
