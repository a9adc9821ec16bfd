//! The two OPP types and their `aead` traits.

mod batch;
mod blocks;
mod checksum;
mod lockstep;
mod mask;
mod mode;
mod padding;
mod sequence;
mod side_by_side;

use crate::rounds::{AREION_256, AREION_512, TCHES_256};
use aead::consts::U16;
use aead::inout::InOutBuf;
use aead::{AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag, TagPosition};
use aead_batch::__internal::{Direction, Parts, Sealed, parts, schedule};
use aead_batch::{AeadBatch, Packet};
use aes_round::__internal::{Backend, Block, WithBackend, tags_match};
use core::fmt;
use mode::Pass;

/// If the type is `lazy`, only a program that calls its kernels compiles them.
macro_rules! opp {
    ($(#[$doc:meta])* $name:ident = $rounds:expr, $bytes:literal, lazy = $lazy:tt) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name {
            key: Block,
            backend: Backend,
        }

        impl $name {
            #[inline]
            fn pass(&self, decrypt: bool, nonce: &Nonce<Self>, ad: &[u8], buffer: &mut InOutBuf<'_, '_, u8>) -> Block {
                let (backend, key, nonce) = (self.backend, &self.key, &nonce.0);
                backend.for_items(buffer.len() / $bytes).run(Pass::<_, $bytes, { $bytes / 16 }> { decrypt, backend, rounds: $rounds, key, nonce, ad, buffer })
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
            #[cfg_attr(all(lazy_kernels, $lazy), inline)]
            fn encrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                mut buffer: InOutBuf<'_, '_, u8>,
            ) -> Result<Tag<Self>, Error> {
                Ok(self.pass(false, nonce, associated_data, &mut buffer).into())
            }

            #[cfg_attr(all(lazy_kernels, $lazy), inline)]
            fn decrypt_inout_detached(
                &self,
                nonce: &Nonce<Self>,
                associated_data: &[u8],
                mut buffer: InOutBuf<'_, '_, u8>,
                tag: &Tag<Self>,
            ) -> Result<(), Error> {
                if tags_match(&self.pass(true, nonce, associated_data, &mut buffer), &tag.0) {
                    return Ok(());
                }
                // Associated data does not affect the ciphertext.
                self.pass(false, nonce, &[], &mut buffer.into_out().into());
                Err(Error)
            }
        }

        impl AeadBatch for $name {}

        impl batch::Keyed for $name {
            #[inline]
            fn key(&self) -> &Block {
                &self.key
            }
        }

        #[doc(hidden)]
        impl Sealed for $name {
            const AD_MAX: u64 = u64::MAX;

            #[inline]
            fn packet_lanes(&self) -> usize {
                1
            }

            #[cfg_attr(all(lazy_kernels, $lazy), inline)]
            fn run_single(direction: Direction, packet: &mut Parts<'_, Self>) -> Tag<Self> {
                let (decrypt, buffer) = (direction == Direction::Decrypt, &mut *packet.buffer);
                packet.cipher.pass(decrypt, &packet.nonce, packet.ad, &mut buffer.into()).into()
            }

            #[inline]
            fn run_in_lanes(direction: Direction, packets: &mut [Packet<'_, Self>]) {
                let backend = parts(&packets[0]).cipher.backend;
                batch::run::<Self, _, $bytes, { $bytes / 16 }>(backend, $rounds, direction, packets);
            }

            #[cfg_attr(all(lazy_kernels, $lazy), inline)]
            fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self>]) {
                schedule(direction, packets);
            }
        }

        #[doc(hidden)]
        impl WithBackend for $name {
            fn with_backend(mut self, backend: Backend) -> Self {
                self.backend = backend;
                self
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                #[cfg(feature = "zeroize")]
                zeroize::Zeroize::zeroize(&mut self.key);
            }
        }

        #[cfg(feature = "zeroize")]
        impl zeroize::ZeroizeOnDrop for $name {}
    };
}

opp! {
    /// Areion-256-OPP: a 16-byte key, nonce and tag. A nonce must never repeat under one key.
    Areion256Opp = AREION_256, 32, lazy = false
}

opp! {
    /// Areion-512-OPP: a 16-byte key, nonce and tag. A nonce must never repeat under one key.
    Areion512Opp = AREION_512, 64, lazy = true
}

opp! {
    /// Areion-256-OPP on the superseded permutation, which only old vectors need.
    Areion256OppTches = TCHES_256, 32, lazy = true
}
