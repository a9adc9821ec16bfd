//! The three ciphers and their `cipher` traits.

use crate::blocks::Expanded;
use crate::schedule::Schedule;
use aes_round::__internal::Backend;
use cipher::consts::{U16, U24, U32};
use cipher::{
    AlgorithmName, BlockCipherDecClosure, BlockCipherDecrypt, BlockCipherEncClosure,
    BlockCipherEncrypt, BlockSizeUser, Key, KeyInit, KeySizeUser,
};
use core::fmt;

/// Lets tests choose the backend.
pub trait NewOn: KeyInit {
    /// A cipher that expands its key and computes on `backend`.
    fn new_on(backend: Backend, key: &Key<Self>) -> Self;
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

        impl BlockCipherEncrypt for $name {
            #[inline]
            fn encrypt_with_backend(&self, f: impl BlockCipherEncClosure<BlockSize = U32>) {
                self.0.run_mode(aes_round::inline!(|| f.call(&self.0)));
            }
        }

        impl BlockCipherDecrypt for $name {
            #[inline]
            fn decrypt_with_backend(&self, f: impl BlockCipherDecClosure<BlockSize = U32>) {
                self.0.run_mode(aes_round::inline!(|| f.call(&self.0)));
            }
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
