//! From a compression function on words to a `Digest`. Padding and chaining come from `perm-hash`.

use crate::ciphers::One;
use aes_round::__internal::{Chunk, Kernel, Lanes, OneLane};
use core::marker::PhantomData;

/// A compression function on a state of `V` words and blocks of `M`.
pub(crate) trait Construction<const V: usize, const M: usize> {
    /// Whether it has enough independent calls to pay for moving them between lanes.
    const WIDE: bool;

    fn compress<L: Lanes>(lanes: L, v: [One<L>; V], m: [One<L>; M]) -> [One<L>; V];

    /// The digest, for a state that is longer than one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn output<L: Lanes>(_: L, v: [One<L>; V]) -> [One<L>; 2] {
        [v[0], v[1]]
    }
}

/// Declares the hash whose initial value counts up from `$id`.
macro_rules! construction {
    (
        $(#[$doc:meta])*
        $name:ident: id $id:literal, state $state:literal, block $block:literal, wide $wide:literal, $compress:path $(, $output:path)?
    ) => {
        perm_hash::hasher! {
            $(#[$doc])*
            pub struct $name;
        }

        const _: () = {
            use aes_round::__internal::{Backend, Lanes};
            use core::marker::PhantomData;
            use digest::array::{Array, AssocArraySize};
            use $crate::ciphers::One;
            use $crate::construction::{Compress, Construction};

            type StateSize = <[u8; $state] as AssocArraySize>::Size;
            type BlockSize = <[u8; $block] as AssocArraySize>::Size;
            const V: usize = $state / 16;
            const M: usize = $block / 16;

            impl Construction<V, M> for $name {
                const WIDE: bool = $wide;

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn compress<L: Lanes>(lanes: L, v: [One<L>; V], m: [One<L>; M]) -> [One<L>; V] {
                    $compress(lanes, v, m)
                }

                $(#[cfg_attr(not(debug_assertions), inline(always))]
                fn output<L: Lanes>(lanes: L, v: [One<L>; V]) -> [One<L>; 2] {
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

                fn compress_on(backend: Backend, state: &mut Array<u8, StateSize>, blocks: &[Array<u8, BlockSize>]) {
                    backend.for_items(blocks.len()).run(Compress::<Self, V, M>(state, Array::slice_as_flattened(blocks), PhantomData));
                }

                fn output_on(backend: Backend, state: &Array<u8, StateSize>, digest: &mut [u8; 32]) {
                    if V == 2 {
                        digest.copy_from_slice(state);
                    } else {
                        *digest = backend.run($crate::construction::Output::<Self, V, M>(state, PhantomData));
                    }
                }
            }

            #[cfg(feature = "hazmat")]
            impl $crate::hazmat::CompressionFunction<$state, $block> for $name {
                fn compress(state: &mut [u8; $state], block: &[u8; $block]) {
                    Backend::detect().for_items(1).run(Compress::<Self, V, M>(state, block, PhantomData));
                }
            }
        };
    };
}
pub(crate) use construction;

/// Folds whole blocks into a state.
pub(crate) struct Compress<'a, C, const V: usize, const M: usize>(
    pub(crate) &'a mut [u8],
    pub(crate) &'a [u8],
    pub(crate) PhantomData<C>,
);

impl<C: Construction<V, M>, const V: usize, const M: usize> Kernel for Compress<'_, C, V, M> {
    type Output = ();
    const WIDE: bool = C::WIDE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(self, lanes: L) {
        let (one, Self(state, blocks, _)) = (lanes.one(), self);
        let mut v = load(one, state);
        for block in blocks.chunks_exact(16 * M) {
            v = C::compress(lanes, v, load(one, block));
        }
        for i in 0..V {
            state.as_chunks_mut().0[i] = one.store(v[i]);
        }
    }
}

/// The digest of a last state.
pub(crate) struct Output<'a, C, const V: usize, const M: usize>(
    pub(crate) &'a [u8],
    pub(crate) PhantomData<C>,
);

impl<C: Construction<V, M>, const V: usize, const M: usize> Kernel for Output<'_, C, V, M> {
    type Output = Chunk;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(self, lanes: L) -> Chunk {
        lanes.one().store2(C::output(lanes, load(lanes.one(), self.0)))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn load<L: OneLane, const N: usize>(lanes: L, bytes: &[u8]) -> [L::Word; N] {
    let mut words = [lanes.zero(); N];
    for i in 0..N {
        words[i] = lanes.splat(&bytes.as_chunks().0[i]);
    }
    words
}
