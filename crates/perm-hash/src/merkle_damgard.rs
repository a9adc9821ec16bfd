//! The Merkle-Damgård hash on a 512-bit permutation: `h = DaviesMeyer(block ‖ h)`.

use crate::davies_meyer::davies_meyer;
use crate::packed_modes::{davies_meyer_packed, is_packed, one_state};
use crate::rounds::Rounds;
use aes_round::__internal::{
    Backend, Bytes32, HAS_HARDWARE, Kernel, Lanes, OneLane, Parallelism, Word, pair, repeat, store,
};
use aes_round::{inline, unroll};

/// The initial value of SHA-256, as big-endian bytes.
pub const IV: Bytes32 =
    hex_literal::hex!("6a09e667 bb67ae85 3c6ef372 a54ff53a 510e527f 9b05688c 1f83d9ab 5be0cd19");

/// Declares the `Digest` on some four-word [`Rounds`], with a length field of `$length` bytes.
///
/// If the hash is `lazy`, its kernels are compiled only in a program that calls them.
#[doc(hidden)]
#[macro_export]
macro_rules! merkle_damgard_hash {
    ($(#[$doc:meta])* pub struct $name:ident = $rounds:expr, length_bytes = $length:literal, lazy = $lazy:tt;) => {
        $crate::hasher! {
            $(#[$doc])*
            pub struct $name; block = 32
        }

        const _: () = {
            use $crate::__internal::{Backend, Compression, DigestManyOn, End, HAS_HARDWARE, IV, Messages, compress, finalize_many, pad_in_buffer};
            use $crate::digest::{array::Array, block_buffer::EagerBuffer, consts::U32};

            impl $crate::DigestMany for $name {}

            #[doc(hidden)]
            impl DigestManyOn for $name {
                #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
                fn finalize_each(&self, messages: Messages<'_, '_>, outputs: &mut [[u8; 32]]) {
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
                    compress(backend, $rounds, &mut h.0, Array::cast_slice_to_core(blocks), None);
                }

                #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
                fn pad_on(backend: Backend, h: &mut Array<u8, U32>, buffer: &mut EagerBuffer<U32>, bits: u64) {
                    if !HAS_HARDWARE {
                        return pad_in_buffer::<Self>(backend, h, buffer, bits);
                    }
                    let end = End { rest: buffer.get_data(), bits, length_bytes: $length };
                    compress(backend, $rounds, &mut h.0, &[], Some(&end));
                }
            }
        };
    };
}

/// The last bytes of a message, which are fewer than a block.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct End<'a> {
    pub rest: &'a [u8],
    /// The length of the whole message, and the size of its field in the padding.
    pub bits: u64,
    pub length_bytes: usize,
}

impl End<'_> {
    /// The padded blocks, and how many of them (one or two) are used.
    ///
    /// A hasher has just stored the bytes in words. This reads them the same way and pads in registers, so that
    /// store forwarding supplies every load.
    #[inline(always)]
    fn pad<L: OneLane>(&self, lanes: L) -> ([Bytes32; 2], usize) {
        let mut words = [0_u64; 4];
        unroll!(4, |i| if let Some(bytes) = self.rest.get(8 * i..) {
            words[i] = match bytes.first_chunk::<8>() {
                Some(word) => u64::from_le_bytes(*word),
                None => bytes.iter().rfold(0x80, |word, &byte| word << 8 | u64::from(byte)),
            };
        });
        let length = (self.bits & (u64::MAX >> (64 - 8 * self.length_bytes))).swap_bytes();
        let fits = self.rest.len() + self.length_bytes < 32;
        let last = if fits { words[3] | length } else { words[3] };
        let data = [lanes.splat(&pair(words[0], words[1])), lanes.splat(&pair(words[2], last))];
        let second = [lanes.zero(), lanes.splat(&pair(0, length))];
        ([lanes.store2(data), lanes.store2(second)], 2 - usize::from(fits))
    }
}

/// Compresses `blocks` into the chaining value `h`, and then the padded `end` of the message.
#[inline]
pub fn compress(
    backend: Backend,
    rounds: impl Rounds<4>,
    h: &mut Bytes32,
    blocks: &[Bytes32],
    end: Option<&End<'_>>,
) {
    backend.run(Compress { rounds, h, blocks, end });
}

struct Compress<'a, R> {
    rounds: R,
    h: &'a mut Bytes32,
    blocks: &'a [Bytes32],
    end: Option<&'a End<'a>>,
}

impl<R: Rounds<4>> Kernel for Compress<'_, R> {
    type Output = ();
    const PARALLELISM: Parallelism = one_state::<R, 4>();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        if const { is_packed::<L, R, 4>() } {
            let odd = repeat(lanes, 2, &[[0; 16], [0xff; 16]]);
            let second_half = repeat(lanes, 4, &[[0; 16], [0; 16], [0xff; 16], [0xff; 16]]);
            let mut h = repeat(lanes, 2, self.h.as_chunks().0);
            self.each_block(
                lanes.one(),
                inline!(|block: &Bytes32| {
                    let [m0, m1] = lanes.splat2(block);
                    h = davies_meyer_packed(
                        lanes,
                        self.rounds,
                        m0.select(m1, odd).select(h, second_half),
                    );
                }),
            );
            return store(h, self.h.as_chunks_mut().0);
        }
        let lanes = lanes.one();
        let mut h = lanes.splat2(self.h);
        self.each_block(
            lanes,
            inline!(|block| {
                let [m0, m1] = lanes.splat2(block);
                h = davies_meyer(lanes, self.rounds, [m0, m1, h[0], h[1]]);
            }),
        );
        *self.h = lanes.store2(h);
    }
}

impl<R> Compress<'_, R> {
    /// Calls `step` from one place, so that there is one copy of the rounds.
    #[inline(always)]
    fn each_block(&self, lanes: impl OneLane, mut step: impl FnMut(&Bytes32)) {
        let (padded, count) = match self.end {
            Some(end) if HAS_HARDWARE => end.pad(lanes),
            _ => ([[0; 32]; 2], 0),
        };
        for index in 0..self.blocks.len() + count {
            step(
                self.blocks
                    .get(index)
                    .unwrap_or(&padded[index.wrapping_sub(self.blocks.len()) % 2]),
            );
        }
    }
}
