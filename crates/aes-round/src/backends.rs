//! One module for each instruction set. `Hardware` is the set of those that this target may have.

mod soft;
pub(crate) use soft::Soft;

/// Implements methods whose body is an expression of intrinsics on the word's register.
#[allow(unused_macros, reason = "some targets have no hardware backend")]
macro_rules! intrinsics {
    ($(fn $name:ident($x:ident $(, $argument:ident: $type:ty)*) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Self {
            let $x = self.0;
            // SAFETY: the word proves its instructions.
            Self(unsafe { $body })
        }
    )*};
}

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
    path = "backends/armv8.rs"
)]
mod hardware;
pub(crate) use hardware::Hardware;
