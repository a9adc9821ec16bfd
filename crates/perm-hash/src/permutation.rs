//! From a round function on words to a permutation of bytes, single and batched.

use aes_round::__internal::{Backend, Depth, Kernel, Lanes, OnLanes, Word, in_groups};

/// A permutation of `W` words, in every lane. The value holds whatever constants it needs.
pub trait Rounds<const W: usize>: Copy {
    /// How many rounds it has.
    const ROUNDS: usize;
    /// How far to interleave a batch.
    const DEPTH: Depth;
    /// How many passes through memory a long batch takes where registers are few.
    const PASSES: usize;

    /// Round `r` of the permutation.
    fn round<L: Lanes>(self, lanes: L, r: usize, state: [L::Word; W]) -> [L::Word; W];

    /// The permutation.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn forward<L: Lanes>(self, lanes: L, mut state: [L::Word; W]) -> [L::Word; W] {
        aes_round::unroll!(lanes, Self::ROUNDS, |r| state = self.round(lanes, r, state));
        state
    }

    /// Its inverse.
    fn inverse<L: Lanes>(self, lanes: L, state: [L::Word; W]) -> [L::Word; W];
}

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
/// The methods are not generic, so the kernels are compiled once, in the declaring crate.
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

            impl PermutationOn<$n> for $name {
                fn permute_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<false, $n, _>(backend, $rounds, state);
                }

                fn invert_on(backend: Backend, state: &mut [u8; $n]) {
                    apply::<true, $n, _>(backend, $rounds, state);
                }

                fn permute_many_on(backend: Backend, states: &mut [[u8; $n]]) {
                    apply_many::<false, $n, _>(backend, $rounds, states);
                }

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
    backend.run(One::<_, INVERSE, N, W> { rounds, state });
}

/// Permutes or inverts each state.
#[inline]
pub fn apply_many<const INVERSE: bool, const N: usize, const W: usize>(
    backend: Backend,
    rounds: impl Rounds<W>,
    states: &mut [[u8; N]],
) {
    backend.run(Many::<_, INVERSE, N, W> { rounds, states });
}

struct One<'a, R, const INVERSE: bool, const N: usize, const W: usize> {
    rounds: R,
    state: &'a mut [u8; N],
}

impl<R: Rounds<W>, const INVERSE: bool, const N: usize, const W: usize> Kernel
    for One<'_, R, INVERSE, N, W>
{
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { rounds, state } = self;
        let states = core::slice::from_mut(state);
        Many::<R, INVERSE, N, W> { rounds, states }.on(lanes);
    }
}

struct Many<'a, R, const INVERSE: bool, const N: usize, const W: usize> {
    rounds: R,
    states: &'a mut [[u8; N]],
}

impl<R: Rounds<W>, const INVERSE: bool, const N: usize, const W: usize> Kernel
    for Many<'_, R, INVERSE, N, W>
{
    type Output = ();
    const WIDE: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<L: Lanes>(mut self, lanes: L) {
        in_groups(lanes, &mut self);
    }
}

impl<R: Rounds<W>, const INVERSE: bool, const N: usize, const W: usize> OnLanes
    for Many<'_, R, INVERSE, N, W>
{
    type Output = ();
    const DEPTH: Depth = R::DEPTH;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn on<L: Lanes>(&mut self, lanes: L) {
        while let Some(group) = self.states.split_off_mut(..L::COUNT) {
            let x = load(lanes, group);
            let y =
                if INVERSE { self.rounds.inverse(lanes, x) } else { self.rounds.forward(lanes, x) };
            for i in 0..W / 2 {
                Word::scatter2([y[2 * i], y[2 * i + 1]], |lane, chunk| {
                    group[lane].as_chunks_mut().0[i] = chunk;
                });
            }
        }
    }
}

/// One state of `group` in each lane.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn load<L: Lanes, const N: usize, const W: usize>(
    lanes: L,
    group: &[[u8; N]],
) -> [L::Word; W] {
    const { assert!(N == 16 * W && W.is_multiple_of(2)) };
    let mut words = [lanes.zero(); W];
    for i in 0..W / 2 {
        [words[2 * i], words[2 * i + 1]] = lanes.gather2(|lane| group[lane].as_chunks().0[i]);
    }
    words
}
