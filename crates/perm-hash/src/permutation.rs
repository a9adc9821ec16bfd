//! From a round function on words to a permutation of bytes, single and batched.

use crate::batch::{PermuteAll, PermuteOne};
use crate::items::{Items, States};
use crate::rounds::Rounds;
use aes_round::__internal::{Backend, Bytes16, Lanes, Word};
use core::mem::replace;
use digest::array::{Array, ArraySize};
use inout::{InOut, InOutBuf};

/// The calls of [`Permutation`](crate::Permutation), on a given backend.
#[allow(missing_docs)]
pub trait PermutationOn<const N: usize> {
    fn permute_on(backend: Backend, state: &mut [u8; N]);
    fn invert_on(backend: Backend, state: &mut [u8; N]);
    fn permute_many_on(backend: Backend, states: &mut [[u8; N]]);
    fn invert_many_on(backend: Backend, states: &mut [[u8; N]]);
}

/// Declares a [`Permutation`](crate::Permutation) of `$n` bytes from its [`Rounds`].
///
/// Its kernels are lazy: they are compiled only in a program that calls them.
#[doc(hidden)]
#[macro_export]
macro_rules! permutation {
    ($(#[$doc:meta])* pub struct $name:ident: $n:literal = $rounds:expr;) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name;

        impl $crate::Permutation<$n> for $name {}

        const _: () = {
            use $crate::__internal::{Backend, PermutationOn, apply, apply_many};
            use $crate::digest::array::{Array, AssocArraySize};

            type Size = <[u8; $n] as AssocArraySize>::Size;

            #[doc(hidden)]
            impl PermutationOn<$n> for $name {
                #[cfg_attr(not(feature = "precompile"), inline)]
                fn permute_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<false, Size, _>(backend, $rounds, <&mut Array<_, _>>::from(state).into());
                }

                #[cfg_attr(not(feature = "precompile"), inline)]
                fn invert_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<true, Size, _>(backend, $rounds, <&mut Array<_, _>>::from(state).into());
                }

                #[cfg_attr(not(feature = "precompile"), inline)]
                fn permute_many_on(backend: Backend, states: &mut [[u8; $n]]) {
                    apply_many::<false, Size, _>(backend, $rounds, Array::cast_slice_from_core_mut(states).into());
                }

                #[cfg_attr(not(feature = "precompile"), inline)]
                fn invert_many_on(backend: Backend, states: &mut [[u8; $n]]) {
                    apply_many::<true, Size, _>(backend, $rounds, Array::cast_slice_from_core_mut(states).into());
                }
            }
        };
    };
}

/// Permutes or inverts one state.
#[inline]
pub fn apply<const INVERSE: bool, N: ArraySize, const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    state: InOut<'_, '_, Array<u8, N>>,
) {
    let states = state.into_buf().into_chunks().0;
    backend.run(PermuteOne::<_, _, W, 0>(rounds, Buffer::<INVERSE, N> { states, loaded: 0 }));
}

/// Permutes or inverts each state, in place or from one buffer to another.
#[inline]
pub fn apply_many<const INVERSE: bool, N: ArraySize, const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    states: InOutBuf<'_, '_, Array<u8, N>>,
) {
    backend.run(PermuteAll::<_, _, W, 0>(
        rounds,
        Buffer::<INVERSE, N> { states, loaded: 0 },
        backend,
    ));
}

struct Buffer<'i, 'o, const INVERSE: bool, N: ArraySize> {
    /// Those not yet stored.
    states: InOutBuf<'i, 'o, Array<u8, N>>,
    loaded: usize,
}

impl<const INVERSE: bool, N: ArraySize> Buffer<'_, '_, INVERSE, N> {
    #[inline(always)]
    fn inputs(&self, skipped: usize) -> &[Bytes16] {
        Array::slice_as_flattened(&self.states.get_in()[skipped..]).as_chunks().0
    }
}

impl<const INVERSE: bool, N: ArraySize, const W: usize> Items<W, 0> for Buffer<'_, '_, INVERSE, N> {
    const INVERSE: bool = INVERSE;

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.states.len() - self.loaded
    }

    #[inline(always)]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; 0]) {
        const { assert!(N::USIZE == 16 * W) };
        self.loaded += L::COUNT;
        (lanes.gather_adjacent(self.inputs(self.loaded - L::COUNT)), [])
    }

    #[inline(always)]
    fn store<T: Word>(&mut self, state: [T; W], []: [T; 0]) {
        self.loaded -= T::LANES;
        T::scatter_adjacent(state, self.take_outputs(T::LANES));
    }
}

impl<const INVERSE: bool, N: ArraySize> States for Buffer<'_, '_, INVERSE, N> {
    const INVERSE: bool = INVERSE;
    const HASHES: bool = false;

    #[inline(always)]
    fn blocks(&self) -> &[Bytes16] {
        self.inputs(0)
    }

    #[inline(always)]
    fn take_outputs(&mut self, count: usize) -> &mut [Bytes16] {
        let done;
        (done, self.states) = replace(&mut self.states, (&mut [][..]).into()).split_at(count);
        Array::slice_as_flattened_mut(done.into_out()).as_chunks_mut().0
    }
}
