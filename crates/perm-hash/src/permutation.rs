//! From a round function on words to a permutation of bytes, single and batched.

use crate::batch::{PermuteAll, PermuteOne};
use crate::items::{Items, gather_states, scatter_states};
use crate::rounds::Rounds;
use aes_round::__internal::{Backend, Lanes, Word};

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
/// Its kernels are lazy: only a program that calls them compiles them.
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

            #[doc(hidden)]
            impl PermutationOn<$n> for $name {
                #[cfg_attr(not(debug_assertions), inline)]
                fn permute_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<false, $n, _>(backend, $rounds, state);
                }

                #[cfg_attr(not(debug_assertions), inline)]
                fn invert_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<true, $n, _>(backend, $rounds, state);
                }

                #[cfg_attr(not(debug_assertions), inline)]
                fn permute_many_on(backend: Backend, states: &mut [[u8; $n]]) {
                    apply_many::<false, $n, _>(backend, $rounds, states);
                }

                #[cfg_attr(not(debug_assertions), inline)]
                fn invert_many_on(backend: Backend, states: &mut [[u8; $n]]) {
                    apply_many::<true, $n, _>(backend, $rounds, states);
                }
            }
        };
    };
}

/// Permutes or inverts one state.
#[inline]
pub fn apply<const INVERSE: bool, const N: usize, const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    state: &mut [u8; N],
) {
    let states = core::slice::from_mut(state);
    backend.run(PermuteOne::<_, _, W, 0>(rounds, InPlace::<INVERSE, N> { states, loaded: 0 }));
}

/// Permutes or inverts each state.
#[inline]
pub fn apply_many<const INVERSE: bool, const N: usize, const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    states: &mut [[u8; N]],
) {
    backend.run(PermuteAll::<_, _, W, 0>(rounds, InPlace::<INVERSE, N> { states, loaded: 0 }));
}

struct InPlace<'a, const INVERSE: bool, const N: usize> {
    /// Those not yet stored.
    states: &'a mut [[u8; N]],
    loaded: usize,
}

impl<const INVERSE: bool, const N: usize, const W: usize> Items<W, 0> for InPlace<'_, INVERSE, N> {
    const INVERSE: bool = INVERSE;

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.states.len() - self.loaded
    }

    #[inline(always)]
    fn load<L: Lanes>(&mut self, lanes: L) -> ([L::Word; W], [L::Word; 0]) {
        self.loaded += L::COUNT;
        (gather_states(lanes, &self.states[self.loaded - L::COUNT..]), [])
    }

    #[inline(always)]
    fn store<T: Word>(&mut self, state: [T; W], []: [T; 0]) {
        self.loaded -= T::LANES;
        scatter_states(state, self.states.split_off_mut(..T::LANES).unwrap_or_default());
    }
}
