//! Loops that are always written out on hardware backends.

use crate::lanes::Lanes;

/// `unroll!(lanes, n, |i| body)` is `for i in 0..n { body }`, for a constant `n` of at most 15.
///
/// Written-out rounds rename registers instead of moving them, and let Arm fold one round's last
/// XOR into the next round. The compiler's own unrolling gives up on bodies of this size.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($lanes:expr, $count:expr, |$i:pat_param| $body:expr) => {{
        const { assert!($count <= 15) };
        let bitsliced = $crate::__internal::is_bitsliced($lanes);
        // A closure, so that an unoptimized build has one stack frame for all the copies.
        let body = &mut $crate::__internal::as_body(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |$i| $body,
        );
        if bitsliced {
            for i in 0..$count {
                (*body)(i);
            }
        } else {
            $crate::unroll!(@steps body, $count, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
        }
    }};
    // Constant conditions keep the unused copies from ever reaching the optimizer.
    (@steps $body:ident, $count:expr, $($i:literal)*) => {
        $(if const { $i < $count } {
            (*$body)($i);
        })*
    };
}

/// Gives the closure of [`unroll!`] its signature, and a place for its attribute.
#[inline(always)]
pub fn as_body<F: FnMut(usize)>(body: F) -> F {
    body
}

/// Whether [`unroll!`] should keep its loop.
#[inline(always)]
pub fn is_bitsliced<L: Lanes>(_: L) -> bool {
    L::BITSLICED
}
