//! One module for each instruction set. `Hardware` stands for the hardware backends that this target may have.

pub(crate) mod soft;

// Targets without vector registers, such as OS kernels, cannot compile the intrinsics at all, and Miri cannot
// run the assembly.
#[cfg_attr(
    all(
        any(target_arch = "x86", target_arch = "x86_64"),
        target_feature = "sse2",
        not(any(aes_round_backend = "soft", miri)),
    ),
    path = "backends/x86/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(any(aes_round_backend = "soft", miri)),
    ),
    path = "backends/armv8/mod.rs"
)]
mod hardware;
pub(crate) use hardware::Hardware;
