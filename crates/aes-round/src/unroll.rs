//! Loops that are unrolled at compile time.

use core::mem::MaybeUninit;

/// Forces a closure inline, so that it is compiled with the target features of its kernel.
#[doc(hidden)]
#[macro_export]
macro_rules! inline {
    ($closure:expr) => {
        #[inline(always)]
        $closure
    };
}

/// `unroll!(n, |i| body)` is `for i in 0..n { body }`, for a constant `n` of at most 8.
///
/// Every loop over words uses this macro. An array that a run-time loop indexes stays in memory. The compiler's
/// own unrolling gives up on large bodies, and on all bodies at opt-level `s`.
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
        $crate::__internal::loop_body($crate::inline!(|$i| $body))
    };
    // Constant conditions keep the unused copies from ever reaching the optimizer.
    (@calls $body:ident, $count:expr, $($i:literal)*) => {
        $(if const { $i < $count } {
            $crate::__internal::call_apart($body, $i);
        })*
    };
}

/// Calls `body` for each of the `LANES`. Up to eight calls are unrolled, so that each lane's values stay in
/// scalar registers. A loop would put them in arrays, where vector loads stall on the scalar stores.
#[inline(always)]
pub fn each_lane<const LANES: usize>(mut body: impl FnMut(usize)) {
    if const { LANES <= 8 } {
        unroll!(if LANES <= 8 { LANES } else { 0 }, |lane| body(lane));
    } else {
        for lane in 0..LANES {
            body(lane);
        }
    }
}

/// Gives the closure of [`unroll!`] its signature, and a place for its attribute.
#[inline(always)]
pub fn loop_body<F: FnMut(usize) -> T, T>(body: F) -> F {
    body
}

/// Calls `body` through a pointer, which the optimizer resolves before it inlines anything.
///
/// Unoptimized code keeps the call. That matters, because without optimization every value of an inlined
/// function gets its own stack slot, and a kernel would need megabytes of stack.
#[inline(always)]
pub fn call_apart<F: FnMut(usize) -> T, T>(body: &mut F, index: usize) -> T {
    #[inline(always)]
    fn call<F: FnMut(usize) -> T, T>(body: &mut F, index: usize) -> T {
        body(index)
    }
    // A constant or a plain variable would be resolved even without optimization.
    let in_memory: &mut [fn(&mut F, usize) -> T] = &mut [call::<F, T>];
    in_memory[0](body, index)
}

/// `apart!(value)` is `value`. Unoptimized code computes it in a stack frame of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! apart {
    ($value:expr) => {
        $crate::__internal::call_apart(&mut $crate::unroll!(@closure |_| $value), 0)
    };
}

/// `[value(0), value(1), ...]`, for at most 8 values, with no loop and no call.
///
/// Arrays of words are made with this: `[word; N]` and `array::from_fn` both compile to loops.
#[inline(always)]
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
        $crate::__internal::array_of($crate::inline!(|$i| $value))
    };
}
