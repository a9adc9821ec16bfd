//! The backend for CPUs without AES instructions. It never indexes memory with a secret, and never branches on
//! data.
//!
//! A build contains one of two implementations, so that each kernel is compiled only once for it: `permute`
//! where the target has a byte shuffle, and `bitsliced` everywhere else.

// The compiler uses the first `path` attribute whose condition holds.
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

// Not inlined, so that the hardware paths do not pay for its stack frame.
#[inline(never)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Soft)
}
