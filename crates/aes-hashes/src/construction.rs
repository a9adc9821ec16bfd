//! From a compression function on words to a `Digest`. Padding and chaining come from `perm-hash`.

use crate::ciphers::OneWord;
use aes_round::__internal::{Bytes32, Kernel, Lanes, OneLane, Parallelism};
use aes_round::{array, unroll};
use core::marker::PhantomData;

/// A compression function on a state of `V` words and blocks of `M`.
pub(crate) trait Construction<const V: usize, const M: usize> {
    /// How many cipher calls it puts side by side in lanes. It is 1 if they share a key schedule,
    /// or are too short to pay for the moves between lanes.
    const CALLS: usize;

    fn compress<L: Lanes>(lanes: L, v: [OneWord<L>; V], m: [OneWord<L>; M]) -> [OneWord<L>; V];

    /// The digest, for a state that is longer than one.
    #[inline(always)]
    fn output<L: Lanes>(_: L, v: [OneWord<L>; V]) -> [OneWord<L>; 2] {
        [v[0], v[1]]
    }
}

/// Declares a hash. Byte `j` of its initial value is `$id + j`. Only a program that calls its kernels
/// compiles them.
macro_rules! construction {
    (
        $(#[$doc:meta])*
        $name:ident: id $id:literal, state $state:literal, block $block:tt, calls $calls:literal, $compress:path $(, $output:path)?
    ) => {
        perm_hash::hasher! {
            $(#[$doc])*
            pub struct $name; block = $block
        }

        const _: () = {
            use aes_round::__internal::{Backend, Lanes};
            use core::marker::PhantomData;
            use digest::array::{Array, AssocArraySize};
            use $crate::ciphers::OneWord;
            use $crate::construction::{Compress, Construction};

            type StateSize = <[u8; $state] as AssocArraySize>::Size;
            type BlockSize = <[u8; $block] as AssocArraySize>::Size;
            const V: usize = $state / 16;
            const M: usize = $block / 16;

            impl Construction<V, M> for $name {
                const CALLS: usize = $calls;

                #[inline(always)]
                fn compress<L: Lanes>(lanes: L, v: [OneWord<L>; V], m: [OneWord<L>; M]) -> [OneWord<L>; V] {
                    $compress(lanes, v, m)
                }

                $(#[inline(always)]
                fn output<L: Lanes>(lanes: L, v: [OneWord<L>; V]) -> [OneWord<L>; 2] {
                    $output(lanes, v)
                })?
            }

            #[doc(hidden)]
            impl perm_hash::__internal::Compression for $name {
                type Block = BlockSize;
                type State = StateSize;

                const NAME: &'static str = stringify!($name);

                #[inline]
                fn iv() -> Array<u8, StateSize> {
                    Array::from_fn(|j| $id + j as u8)
                }

                #[cfg_attr(not(feature = "precompile"), inline)]
                fn compress_on(backend: Backend, state: &mut Array<u8, StateSize>, blocks: &[Array<u8, BlockSize>]) {
                    backend.run(Compress::<Self, V, M>(state, Array::slice_as_flattened(blocks), PhantomData));
                }

                #[cfg_attr(not(feature = "precompile"), inline)]
                fn output_on(backend: Backend, state: &Array<u8, StateSize>, digest: &mut [u8; 32]) {
                    if const { V == 2 } {
                        digest.copy_from_slice(state);
                    } else {
                        *digest = backend.run($crate::construction::Output::<Self, V, M>(state, PhantomData));
                    }
                }
            }

            #[cfg(feature = "hazmat")]
            impl $crate::hazmat::CompressionFunction<$state, $block> for $name {
                #[cfg_attr(not(feature = "precompile"), inline)]
                fn compress(state: &mut [u8; $state], block: &[u8; $block]) {
                    Backend::detect().run(Compress::<Self, V, M>(state, block, PhantomData));
                }
            }
        };
    };
}
pub(crate) use construction;

/// The kernel that compresses whole blocks (the second field) into a state (the first).
pub(crate) struct Compress<'a, C, const V: usize, const M: usize>(
    pub(crate) &'a mut [u8],
    pub(crate) &'a [u8],
    pub(crate) PhantomData<C>,
);

impl<C: Construction<V, M>, const V: usize, const M: usize> Kernel for Compress<'_, C, V, M> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Calls(C::CALLS);

    /// Too few blocks do not pay for the wider register.
    #[inline(always)]
    fn items(&self) -> usize {
        self.1.len() / (16 * M)
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (one, Self(state, blocks, _)) = (lanes.one(), self);
        let mut v = load(one, state);
        for block in blocks.chunks_exact(16 * M) {
            v = C::compress(lanes, v, load(one, block));
        }
        unroll!(V, |i| state.as_chunks_mut().0[i] = one.store(v[i]));
    }
}

/// The kernel that turns the last state into the digest.
pub(crate) struct Output<'a, C, const V: usize, const M: usize>(
    pub(crate) &'a [u8],
    pub(crate) PhantomData<C>,
);

impl<C: Construction<V, M>, const V: usize, const M: usize> Kernel for Output<'_, C, V, M> {
    type Output = Bytes32;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bytes32 {
        lanes.one().store2(C::output(lanes, load(lanes.one(), self.0)))
    }
}

#[inline(always)]
fn load<L: OneLane, const N: usize>(lanes: L, bytes: &[u8]) -> [L::Word; N] {
    array!(|i| lanes.splat(&bytes.as_chunks().0[i]))
}
