//! The four AEAD types and their `aead` traits.

use crate::batch::RoccaSteps;
use crate::definition::{Edition, Edition2021, Edition2023, EditionS};
use crate::incremental::Encryptor;
use crate::key::{Keyed, Private, Resumes, Rocca};
use crate::saved::{Job, Saved};
use crate::vectored;
use aead::array::Array;
use aead::consts::{U12, U16, U32};
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use aead_batch::__internal::{Direction, RunsPackets, schedule};
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::{Backend, Bytes32, WithBackend};

// Concrete types rather than aliases of a generic one, so that kernels can be compiled here, once.
// Those that are `lazy` are compiled only by a program that calls them.
macro_rules! aead_type {
    ($(#[$doc:meta])* $name:ident = $edition:ty, nonce = $nonce:ty, tag = $tag:ty, lazy = $lazy:tt) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Keyed);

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
                &self.0
            }

            #[cfg_attr(all(not(debug_assertions), $lazy), inline)]
            fn resume(saved: &mut Saved, job: &mut Job<'_>) -> Bytes32 {
                saved.resume::<$edition>(job)
            }
        }

        impl AeadBatch for $name {}

        #[doc(hidden)]
        impl RunsPackets for $name {
            const AD_MAX: u64 = <$edition>::AD_MAX;

            #[cfg_attr(all(not(debug_assertions), $lazy), inline)]
            fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self>]) {
                schedule::<Self, RoccaSteps<$edition>, 2>(direction, packets);
            }
        }

        impl KeySizeUser for $name {
            type KeySize = U32;
        }

        impl KeyInit for $name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self(Keyed { key: key.0, backend: Backend::detect() })
            }
        }

        impl AeadCore for $name {
            type NonceSize = $nonce;
            type TagSize = $tag;
            const TAG_POSITION: TagPosition = TagPosition::Postfix;
        }

        impl AeadInOut for $name {
            #[cfg_attr(all(not(debug_assertions), $lazy), inline)]
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
            ) -> Result<Tag<Self>, Error> {
                let tag = self.0.context(nonce, associated_data).encrypt::<$edition>(buffer)?;
                Ok(Array::<u8, U32>(tag).split().0)
            }

            #[cfg_attr(all(not(debug_assertions), $lazy), inline)]
            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
                tag: &Tag<Self>,
            ) -> Result<(), Error> {
                self.0.context(nonce, associated_data).decrypt::<$edition>(buffer, tag)
            }
        }

        #[doc(hidden)]
        impl WithBackend for $name {
            fn with_backend(mut self, backend: Backend) -> Self {
                self.0.backend = backend;
                self
            }
        }

        aes_round::holds_secrets!($name);
    };
}

aead_type! {
    /// Rocca-S: a 32-byte key, a 16-byte nonce and a 32-byte tag. The edition to pick.
    RoccaS = EditionS, nonce = U16, tag = U32, lazy = false
}

aead_type! {
    /// Rocca-S with a 12-byte nonce, for protocols built around AES-GCM.
    ///
    /// It is [`RoccaS`] with four zero bytes after the nonce, so do not use one key with both.
    RoccaS96 = EditionS, nonce = U12, tag = U32, lazy = false
}

aead_type! {
    /// Rocca as revised in 2023: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// Its state can be recovered with about 2^128 work. Prefer [`RoccaS`].
    Rocca2023 = Edition2023, nonce = U16, tag = U16, lazy = true
}

aead_type! {
    /// Rocca as published in 2021: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// **Its security claim is broken**, and a repeated nonce is expected to reveal the key. Use it
    /// only to read old data or to reproduce the paper.
    Rocca2021 = Edition2021, nonce = U16, tag = U16, lazy = true
}
