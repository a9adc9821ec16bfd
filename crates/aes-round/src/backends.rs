//! One module for each instruction set. `Hardware` is the set of those that this target may have.

mod soft;
pub(crate) use soft::Soft;

// Targets without vector registers, such as kernels, cannot compile the intrinsics at all.
#[cfg_attr(
    all(
        any(target_arch = "x86", target_arch = "x86_64"),
        target_feature = "sse2",
        not(aes_round_backend = "soft"),
    ),
    path = "backends/x86/mod.rs"
)]
#[cfg_attr(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(aes_round_backend = "soft"),
    ),
    path = "backends/armv8/mod.rs"
)]
mod hardware;
pub(crate) use hardware::Hardware;
