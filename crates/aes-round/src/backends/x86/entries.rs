//! The functions in which kernels get their target features.
//!
//! Each has a module of its own, since the compiler optimizes different modules in parallel.

pub(super) mod aesni {
    use super::super::xmm::Aes128;
    use crate::kernel::Kernel;

    #[target_feature(enable = "aes,pclmulqdq,sse4.1")]
    pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Aes128::new())
    }
}

pub(super) mod aesni_avx {
    use super::super::xmm::Aes128;
    use crate::kernel::Kernel;

    #[target_feature(enable = "aes,pclmulqdq,avx")]
    pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Aes128::new())
    }
}

pub(super) mod aesni_avx512 {
    use super::super::xmm::Aes128;
    use crate::kernel::Kernel;

    #[target_feature(enable = "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl")]
    pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Aes128::with_avx512())
    }
}

pub(super) mod vaes256 {
    use super::super::{arch::__m256i, barriers::align_stack, ymm::Vaes256};
    use crate::kernel::Kernel;

    #[target_feature(enable = "aes,pclmulqdq,avx2,vaes")]
    pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
        align_stack::<__m256i>();
        kernel.run(Vaes256::new())
    }
}

pub(super) mod vaes512 {
    use super::super::{arch::__m512i, barriers::align_stack, zmm::Vaes512};
    use crate::kernel::Kernel;

    #[target_feature(enable = "aes,pclmulqdq,vaes,avx512f,avx512bw,avx512vl")]
    pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
        align_stack::<__m512i>();
        kernel.run(Vaes512::new())
    }
}
