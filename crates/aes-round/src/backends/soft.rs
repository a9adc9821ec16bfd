//! The backend for CPUs without AES instructions. It has no table in memory that a secret indexes,
//! and no branch on data.
//!
//! A build has one of two, so that no kernel is compiled twice for it: `permute` where the target has
//! a byte shuffle, and `bitsliced` everywhere else.

// The first `path` that applies counts.
#[cfg_attr(
    any(
        target_feature = "simd128",
        all(target_feature = "ssse3", not(miri)),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)),
    ),
    path = "soft/permute/mod.rs"
)]
#[path = "soft/bitsliced.rs"]
#[allow(unused_attributes)]
mod chosen;
use chosen::Soft;

use crate::kernel::Kernel;
use crate::lanes::Lanes;
use crate::tuning::Tuning;

pub(crate) const TUNING: Tuning = Soft::TUNING;

// Out of line, so that its stack frame is no cost to the hardware paths.
#[inline(never)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Soft)
}
