//! The functions in which kernels get their target features.
//!
//! Each has a module of its own, since the compiler optimizes different modules in parallel.

use super::arch::{__m256i, __m512i};
use super::{barriers::align_stack, xmm::Aes128, ymm::Vaes256, zmm::Vaes512};
use crate::kernel::Kernel;

macro_rules! entries {
    ($($name:ident: $features:literal => $proof:path $(, $register:ty)?;)*) => {$(
        pub(super) mod $name {
            use super::*;

            #[target_feature(enable = $features)]
            pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
                $(align_stack::<$register>();)?
                kernel.run($proof())
            }
        }
    )*};
}

entries! {
    aesni: "aes,pclmulqdq,sse4.1" => Aes128::new;
    aesni_avx: "aes,pclmulqdq,avx" => Aes128::new;
    aesni_avx512: "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl" => Aes128::with_avx512;
    vaes256: "aes,pclmulqdq,avx2,vaes" => Vaes256::new, __m256i;
    vaes512: "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl,avx512vbmi" => Vaes512::new, __m512i;
}
