//! The two OPP types and their `aead` traits.

mod batch;
mod checksum;
mod consecutive;
mod definition;
mod mask;
mod sequence;
mod single;

use crate::rounds::{Rounds256, Rounds512};
use aead::consts::U16;
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use aead_batch::__internal::{Direction, RunsPackets, schedule};
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::{Backend, Bytes16, Bytes32, WithBackend, join, tags_match, wipe};
use batch::{OppSteps, OppType};
use single::Pass;

/// If the type is `lazy`, only a program that calls its kernels compiles them. Batches are always lazy.
macro_rules! opp {
    ($(#[$doc:meta])* $name:ident = $rounds:ty, $bytes:literal, lazy = $lazy:tt) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name {
            key: Bytes16,
            backend: Backend,
        }

        impl $name {
            #[inline]
            fn pass(&self, direction: Direction, nonce: &Nonce<Self>, ad: &[u8], buffer: &mut InOutBuf<'_, '_, u8>) -> Bytes16 {
                let (backend, key, nonce) = (self.backend, &self.key, &nonce.0);
                backend.run(Pass::<_, $bytes, { $bytes / 16 }> { direction, backend, rounds: <$rounds>::default(), key, nonce, ad, buffer })
            }
        }

        impl KeySizeUser for $name {
            type KeySize = U16;
        }

        impl KeyInit for $name {
            #[inline]
            fn new(key: &Key<Self>) -> Self {
                Self { key: key.0, backend: Backend::detect() }
            }
        }

        impl AeadCore for $name {
            type NonceSize = U16;
            type TagSize = U16;
            const TAG_POSITION: TagPosition = TagPosition::Postfix;
        }

        impl AeadInOut for $name {
            #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                mut buffer: InOutBuf<'_, '_, u8>,
            ) -> Result<Tag<Self>, Error> {
                Ok(self.pass(Direction::Encrypt, nonce, associated_data, &mut buffer).into())
            }

            #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                mut buffer: InOutBuf<'_, '_, u8>,
                tag: &Tag<Self>,
            ) -> Result<(), Error> {
                if tags_match(&self.pass(Direction::Decrypt, nonce, associated_data, &mut buffer), &tag.0) {
                    return Ok(());
                }
                // Associated data does not affect the ciphertext.
                self.pass(Direction::Encrypt, nonce, &[], &mut buffer.into_out().into());
                Err(Error)
            }
        }

        impl AeadBatch for $name {}

        impl OppType for $name {
            #[inline(always)]
            fn key_and_backend(&self) -> (Bytes32, Backend) {
                (join(self.key, [0; 16]), self.backend)
            }
        }

        #[doc(hidden)]
        impl RunsPackets for $name {
            type Runner = Self;
            const AD_MAX: u64 = u64::MAX;

            #[inline(always)]
            fn runner(&self) -> &Self {
                self
            }

            #[cfg_attr(not(feature = "precompile"), inline)]
            fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self>]) {
                schedule::<Self, OppSteps<$rounds>, { $bytes / 16 }>(direction, packets);
            }
        }

        #[doc(hidden)]
        impl WithBackend for $name {
            fn with_backend(mut self, backend: Backend) -> Self {
                self.backend = backend;
                self
            }
        }

        aes_round::holds_secrets!($name);

        impl Drop for $name {
            #[inline]
            fn drop(&mut self) {
                wipe(&mut self.key);
            }
        }
    };
}

opp! {
    /// Areion-256-OPP: a 16-byte key, nonce and tag. A nonce must never repeat under one key.
    Areion256Opp = Rounds256<false>, 32, lazy = false
}

opp! {
    /// Areion-512-OPP: a 16-byte key, nonce and tag. A nonce must never repeat under one key.
    Areion512Opp = Rounds512<false>, 64, lazy = true
}

opp! {
    /// Areion-256-OPP on the superseded permutation, which only old vectors need.
    Areion256OppTches = Rounds256<true>, 32, lazy = true
}
