//! The Merkle-Damgård hash on a 512-bit permutation: `h = DaviesMeyer(block ‖ h)`.

use crate::davies_meyer::davies_meyer;
use crate::packed_modes::{davies_meyer_packed, is_packed, one_state};
use crate::rounds::Rounds;
use aes_round::__internal::{
    Backend, Bytes32, Kernel, Lanes, OneLane, Parallelism, Word, repeat, store,
};

/// The initial value of SHA-256, as big-endian bytes.
pub const IV: Bytes32 =
    hex_literal::hex!("6a09e667 bb67ae85 3c6ef372 a54ff53a 510e527f 9b05688c 1f83d9ab 5be0cd19");

/// Declares the `Digest` on some four-word [`Rounds`], with a length field of `$length` bytes.
///
/// If it is `lazy`, only a program that calls its kernels compiles them.
#[doc(hidden)]
#[macro_export]
macro_rules! merkle_damgard_hash {
    ($(#[$doc:meta])* pub struct $name:ident = $rounds:expr, length_bytes = $length:literal, lazy = $lazy:tt;) => {
        $crate::hasher! {
            $(#[$doc])*
            pub struct $name; block = 32
        }

        const _: () = {
            use $crate::__internal::{Backend, Compression, DigestManyOn, IV, Messages, compress, finalize_many};
            use $crate::digest::{array::Array, consts::U32};

            impl $crate::DigestMany for $name {}

            #[doc(hidden)]
            impl DigestManyOn for $name {
                #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
                fn finalize_each(&self, messages: Messages<'_>, outputs: &mut [[u8; 32]]) {
                    finalize_many($rounds, &self.core, &self.buffer, messages, outputs);
                }
            }

            #[doc(hidden)]
            impl Compression for $name {
                type Block = U32;
                type State = U32;

                const NAME: &'static str = stringify!($name);
                const LENGTH_BYTES: usize = $length;

                #[inline]
                fn iv() -> Array<u8, U32> {
                    Array(IV)
                }

                #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
                fn compress_on(backend: Backend, h: &mut Array<u8, U32>, blocks: &[Array<u8, U32>]) {
                    compress(backend, $rounds, &mut h.0, Array::cast_slice_to_core(blocks));
                }
            }
        };
    };
}

/// Folds `blocks` into the chaining value `h`.
#[inline]
pub fn compress(backend: Backend, rounds: impl Rounds<4>, h: &mut Bytes32, blocks: &[Bytes32]) {
    backend.run(Compress { rounds, h, blocks });
}

struct Compress<'a, R> {
    rounds: R,
    h: &'a mut Bytes32,
    blocks: &'a [Bytes32],
}

impl<R: Rounds<4>> Kernel for Compress<'_, R> {
    type Output = ();
    const PARALLELISM: Parallelism = one_state::<R, 4>();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        if const { is_packed::<L, R, 4>() } {
            let second_half = repeat(lanes, 4, &[[0; 16], [0; 16], [0xff; 16], [0xff; 16]]);
            let mut h = repeat(lanes, 2, self.h.as_chunks().0);
            for block in self.blocks {
                let x = repeat(lanes, 2, block.as_chunks().0).select(h, second_half);
                h = davies_meyer_packed(lanes, self.rounds, x);
            }
            return store(h, self.h.as_chunks_mut().0);
        }
        let lanes = lanes.one();
        let mut h = lanes.splat2(self.h);
        for block in self.blocks {
            let [m0, m1] = lanes.splat2(block);
            h = davies_meyer(lanes, self.rounds, [m0, m1, h[0], h[1]]);
        }
        *self.h = lanes.store2(h);
    }
}
