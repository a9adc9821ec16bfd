//! The four AEAD types and their `aead` traits.

use crate::edition::{Edition, Edition2021, Edition2023, EditionS};
use crate::one_shot::Context;
use crate::running::{Job, Saved};
use crate::state::Mode;
use crate::{AeadMany, Encryptor, Packet, batch};
use aead::array::Array;
use aead::consts::{U12, U16, U32};
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use aes_round::__internal::{Backend, Chunk, WithBackend};
use core::fmt;

/// One of the four AEAD types of this crate. This trait is sealed.
pub trait Rocca: Sealed + AeadInOut + KeyInit {}

/// What generic code needs of a type. These are not generic, so its kernels are compiled here.
pub trait Sealed: AeadCore + Sized {
    const AD_MAX: u64;

    fn keyed(&self) -> &Keyed;
    fn resume(saved: &mut Saved, job: &mut Job<'_>) -> Chunk;
}

/// A key, and the backend that it is used on.
#[derive(Clone)]
#[allow(missing_debug_implementations, reason = "users cannot name it")]
pub struct Keyed {
    pub(crate) key: Chunk,
    pub(crate) backend: Backend,
}

impl Keyed {
    #[inline]
    pub(crate) fn context<'a>(&'a self, nonce: &'a [u8], ad: &'a [u8]) -> Context<'a> {
        Context { backend: self.backend, key: &self.key, nonce, ad }
    }
}

impl Drop for Keyed {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        zeroize::Zeroize::zeroize(&mut self.key);
    }
}

// Concrete types rather than aliases of a generic one, so that the kernels are compiled here, once.
macro_rules! aead_type {
    ($(#[$doc:meta])* $name:ident = $edition:ty, nonce = $nonce:ty, tag = $tag:ty) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Keyed);

        impl $name {
            /// Starts to encrypt one message in pieces. It gives the bytes of a single call.
            #[inline]
            pub fn encryptor(&self, nonce: &Nonce<Self>) -> Encryptor<Self> {
                Encryptor::new(self, nonce)
            }
        }

        impl Rocca for $name {}

        impl Sealed for $name {
            const AD_MAX: u64 = <$edition>::AD_MAX;

            #[inline]
            fn keyed(&self) -> &Keyed {
                &self.0
            }

            fn resume(saved: &mut Saved, job: &mut Job<'_>) -> Chunk {
                saved.resume::<$edition>(job)
            }
        }

        impl AeadMany for $name {
            fn encrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error> {
                batch::run::<$edition, Self>(Mode::Encrypt, packets)
            }

            fn decrypt_many(packets: &mut [Packet<'_, Self>]) -> Result<(), Error> {
                batch::run::<$edition, Self>(Mode::Decrypt, packets)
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
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                buffer: InOutBuf<'_, '_, u8>,
            ) -> Result<Tag<Self>, Error> {
                let tag = self.0.context(nonce, associated_data).encrypt::<$edition>(buffer)?;
                Ok(Array::<u8, U32>(tag).split().0)
            }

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

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

aead_type! {
    /// Rocca-S: a 32-byte key, a 16-byte nonce and a 32-byte tag. The edition to pick.
    RoccaS = EditionS, nonce = U16, tag = U32
}

aead_type! {
    /// Rocca-S with a 12-byte nonce, for protocols built around AES-GCM.
    ///
    /// It is [`RoccaS`] with four zero bytes after the nonce, so do not use one key with both.
    RoccaS96 = EditionS, nonce = U12, tag = U32
}

aead_type! {
    /// Rocca as revised in 2023: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// Its state can be recovered with about 2^128 work. Prefer [`RoccaS`].
    Rocca2023 = Edition2023, nonce = U16, tag = U16
}

aead_type! {
    /// Rocca as published in 2021: a 32-byte key, a 16-byte nonce and a 16-byte tag.
    ///
    /// **Its security claim is broken**, and a repeated nonce is expected to reveal the key. Use it
    /// only to read old data or to reproduce the paper.
    Rocca2021 = Edition2021, nonce = U16, tag = U16
}
