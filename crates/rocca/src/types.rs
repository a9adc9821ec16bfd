//! The four AEAD types and their `aead` traits.

use crate::definition::{Edition2021, Edition2023, EditionS};
use crate::incremental::Encryptor;
use crate::key::{Keyed, Private, Resumes, Rocca};
use crate::saved::{Job, Saved};
use crate::vectored;
use aead::array::Array;
use aead::consts::{U12, U16, U32};
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use aead_batch::AeadBatch;
use aes_round::__internal::{Backend, Bytes32, WithBackend};

// These are concrete types, and not aliases of a generic one, so that their kernels can be compiled once, in
// this crate. The kernels of `lazy` types, and all those for messages in pieces, are compiled only in a program
// that calls them.
macro_rules! aead_type {
    ($(#[$doc:meta])* $name:ident($key:ty) = $edition:ty, nonce = $nonce:ty, tag = $tag:ty, lazy = $lazy:tt) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name($key);

        impl $name {
            /// Starts to encrypt one message in pieces. It gives the bytes of a single call.
            #[inline]
            pub fn encryptor(&self, nonce: &Nonce<Self>) -> Encryptor<Self> {
                Encryptor::new(self, nonce)
            }

            /// Decrypts one message that lies in several buffers, in place. It may be split anywhere.
            ///
            /// # Errors
            /// If the message is forged, or a limit is passed. Every piece then holds its ciphertext.
            #[inline]
            pub fn decrypt_vectored(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                pieces: &mut [&mut [u8]],
                tag: &Tag<Self>,
            ) -> Result<(), Error> {
                vectored::decrypt(self, nonce, associated_data, pieces, tag)
            }
        }

        impl Rocca for $name {}

        impl Resumes for $name {
            #[inline]
            fn keyed(&self, _: Private) -> &Keyed {
                self.0.keyed(Private)
            }

            #[cfg_attr(not(feature = "precompile"), inline)]
            fn resume(saved: &mut Saved, job: &mut Job<'_>) -> Bytes32 {
                saved.resume::<$edition>(job)
            }
        }

        impl AeadBatch for $name {}

        impl KeySizeUser for $name {
            type KeySize = U32;
        }

        impl KeyInit for $name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self(<$key>::new(key))
            }
        }

        impl AeadCore for $name {
            type NonceSize = $nonce;
            type TagSize = $tag;
            const TAG_POSITION: TagPosition = TagPosition::Postfix;
        }

        impl AeadInOut for $name {
            #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
            ) -> Result<Tag<Self>, Error> {
                let tag = self.keyed(Private).context(nonce, associated_data).encrypt::<$edition>(buffer)?;
                Ok(Array::<u8, U32>(tag).split().0)
            }

            #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
                tag: &Tag<Self>,
            ) -> Result<(), Error> {
                self.keyed(Private).context(nonce, associated_data).decrypt::<$edition>(buffer, tag)
            }
        }

        #[doc(hidden)]
        impl WithBackend for $name {
            fn with_backend(self, backend: Backend) -> Self {
                Self(self.0.with_backend(backend))
            }
        }

        aes_round::holds_secrets!($name);
    };
}

aead_type! {
    /// Rocca-S: a 32-byte key, a 16-byte nonce and a 32-byte tag. The edition to pick.
    RoccaS(Keyed) = EditionS, nonce = U16, tag = U32, lazy = false
}

aead_type! {
    /// Rocca-S with a 12-byte nonce, for protocols built around AES-GCM.
    ///
    /// It is [`RoccaS`] with four zero bytes after the nonce, so do not use one key with both.
    RoccaS96(RoccaS) = EditionS, nonce = U12, tag = U32, lazy = false
}

aead_type! {
    /// Rocca as revised in 2023: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// Its state can be recovered with about 2^128 work. Prefer [`RoccaS`].
    Rocca2023(Keyed) = Edition2023, nonce = U16, tag = U16, lazy = true
}

aead_type! {
    /// Rocca as published in 2021: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// **Its security claim is broken**, and a repeated nonce is expected to reveal the key. Use it
    /// only to read old data or to reproduce the paper.
    Rocca2021(Keyed) = Edition2021, nonce = U16, tag = U16, lazy = true
}

impl RoccaS96 {
    #[inline(always)]
    pub(crate) fn as_rocca_s(&self) -> &RoccaS {
        &self.0
    }
}
