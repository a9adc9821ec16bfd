//! Loops that are written out at compile time.

use crate::lanes::Lanes;
use core::mem::MaybeUninit;

/// `unroll!(n, |i| body)` is `for i in 0..n { body }`, for a constant `n` of at most 8.
///
/// Every loop over words takes this form. An array that a real loop indexes stays in memory, and
/// the compiler's own unrolling gives up on large bodies, and on all of them at opt-level `s`.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($count:expr, |$i:pat_param| $body:expr) => {{
        const { assert!($count <= 8) };
        let body = &mut $crate::unroll!(@closure |$i| $body);
        $crate::unroll!(@calls body, $count, 0 1 2 3 4 5 6 7);
    }};
    // A closure, so that unoptimized code can have one stack frame for all the copies.
    (@closure |$i:pat_param| $body:expr) => {
        $crate::__internal::loop_body(#[inline(always)] |$i| $body)
    };
    // Constant conditions keep the unused copies from ever reaching the optimizer.
    (@calls $body:ident, $count:expr, $($i:literal)*) => {
        $(if const { $i < $count } {
            $crate::__internal::call_apart($body, $i);
        })*
    };
}

/// `rounds!(L, n, |r| body)` is the loop over `n` rounds, at most 15, on the backend `L`.
///
/// Where the backend's tuning has them written out, rounds rename registers instead of moving
/// them, and Arm folds one round's last XOR into the next.
#[doc(hidden)]
#[macro_export]
macro_rules! rounds {
    ($lanes:ty, $count:expr, |$i:pat_param| $body:expr) => {{
        const { assert!($count <= 15) };
        let body = &mut $crate::unroll!(@closure |$i| $body);
        if const { <$lanes as $crate::__internal::Lanes>::TUNING.unroll_rounds } {
            $crate::unroll!(@calls body, $count, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
        } else {
            for i in 0..$count {
                (*body)(i);
            }
        }
    }};
}

/// Gives the closure of [`unroll!`] its signature, and a place for its attribute.
#[inline(always)]
pub fn loop_body<F: FnMut(usize)>(body: F) -> F {
    body
}

/// Calls `body` through a pointer, which the optimizer resolves before it inlines anything.
///
/// Unoptimized code keeps the call. That matters, since it gives every value of an inlined function
/// a place of its own on the stack, and a kernel that its caller compiles would take megabytes.
#[inline(always)]
pub fn call_apart<F: FnMut(usize)>(body: &mut F, index: usize) {
    #[inline(always)]
    fn call<F: FnMut(usize)>(body: &mut F, index: usize) {
        body(index);
    }
    // A constant or a plain variable would be resolved even without optimization.
    let in_memory: &mut [fn(&mut F, usize)] = &mut [call::<F>];
    in_memory[0](body, index);
}

/// Calls `body`. Where rounds stay loops, all uses of the caller share one copy of it, to save flash.
#[inline(always)]
pub fn one_copy<L: Lanes, T>(_: L, body: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn out_of_line<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
    if const { !L::TUNING.unroll_rounds } { out_of_line(body) } else { body() }
}

/// `[value(0), value(1), ...]`, for at most 8 values, with no loop and no call.
///
/// Arrays of words are made with this: `[word; N]` and `array::from_fn` both compile to loops.
#[cfg_attr(any(optimized, not(any(unoptimized, debug_assertions))), inline(always))]
pub fn array_of<T, const N: usize>(mut value: impl FnMut(usize) -> T) -> [T; N] {
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let first = array.as_mut_ptr().cast::<T>();
    unroll!(N, |i| {
        let value = value(i);
        // SAFETY: `i` is below `N`.
        unsafe { first.add(i).write(value) }
    });
    // SAFETY: each of the `N` elements has been written.
    unsafe { array.assume_init() }
}

/// `array!(|i| value)` is [`array_of`] with its closure forced inline.
#[doc(hidden)]
#[macro_export]
macro_rules! array {
    (|$i:pat_param| $value:expr) => {
        $crate::__internal::array_of(
            #[inline(always)]
            |$i| $value,
        )
    };
}
