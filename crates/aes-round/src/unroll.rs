//! Loops that are always written out on hardware backends.

use crate::lanes::Lanes;

/// `unroll!(lanes, n, |i| body)` is `for i in 0..n { body }`, for a constant `n` of at most 16.
///
/// Written-out rounds rename registers instead of moving them, and let Arm fold one round's last
/// XOR into the next round. The compiler's own unrolling gives up on bodies of this size.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($lanes:expr, $count:expr, |$i:pat_param| $body:expr) => {
        $crate::__internal::unrolled(
            $lanes,
            $count,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |$i| $body,
        )
    };
}

/// The function behind [`unroll!`], which makes sure that `body` inlines.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unrolled<L: Lanes>(_: L, count: usize, mut body: impl FnMut(usize)) {
    if L::BITSLICED {
        for i in 0..count {
            body(i);
        }
        return;
    }
    macro_rules! steps {
        ($($i:literal)*) => { $(if $i < count { body($i) })* };
    }
    assert!(count <= 16);
    steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}
