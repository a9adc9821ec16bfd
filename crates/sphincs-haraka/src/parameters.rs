//! The twelve parameter sets.

use core::fmt::Debug;

/// The most bytes in a node, chains in a WOTS+ key, and trees in FORS.
pub(crate) const MAX_N: usize = 32;
pub(crate) const MAX_LEN: usize = 2 * MAX_N + 3;
pub(crate) const MAX_K: usize = 35;

/// One of the twelve parameter sets. This trait is sealed.
pub trait ParameterSet: Sealed + Copy + Debug + Eq + Send + Sync + 'static {
    /// The array that holds a public key.
    type PublicKeyBytes: Bytes;
    /// The array that holds a secret key.
    type SecretKeyBytes: Bytes;
    /// The array that holds a signature.
    type SignatureBytes: Bytes + From<crate::Signature<Self>>;
}

pub(crate) use sealed::{Bytes, Parameters, Sealed};

mod sealed {
    use super::Debug;

    pub trait Sealed {
        const PARAMETERS: Parameters;
    }

    #[allow(unreachable_pub, reason = "Rust 1.89 misses its use as a public bound")]
    pub trait Bytes:
        for<'a> TryFrom<&'a [u8]>
        + AsRef<[u8]>
        + AsMut<[u8]>
        + Clone
        + Debug
        + Eq
        + Send
        + Sync
        + 'static
    {
        const ZERO: Self;
    }

    impl<const N: usize> Bytes for [u8; N] {
        const ZERO: Self = [0; N];
    }

    /// Values rather than generics, so that one copy of the scheme serves every set.
    #[derive(Clone, Copy, Debug)]
    pub struct Parameters {
        /// Bytes in a node.
        pub(crate) n: usize,
        /// The height of the hypertree.
        pub(crate) h: usize,
        /// Its layers.
        pub(crate) d: usize,
        /// The height of a FORS tree.
        pub(crate) a: usize,
        /// The number of FORS trees.
        pub(crate) k: usize,
        pub(crate) robust: bool,
    }
}

impl Parameters {
    /// `h'`, the height of one tree of the hypertree.
    pub(crate) const fn tree_height(&self) -> usize {
        self.h / self.d
    }

    /// Chains in a WOTS+ key.
    pub(crate) const fn len(&self) -> usize {
        2 * self.n + 3
    }

    pub(crate) const fn fors_bytes(&self) -> usize {
        self.k * (1 + self.a) * self.n
    }

    pub(crate) const fn layer_bytes(&self) -> usize {
        (self.len() + self.tree_height()) * self.n
    }

    const fn signature_bytes(&self) -> usize {
        self.n + self.fors_bytes() + self.d * self.layer_bytes()
    }
}

macro_rules! parameter_sets {
    ($($set:literal $simple:ident $robust:ident: $numbers:tt)*) => {$(
        parameter_sets!(@one $set "simple" $simple false $numbers);
        parameter_sets!(@one $set "robust" $robust true $numbers);
    )*};
    (@one $set:literal $variant:literal $name:ident $robust:literal { $($field:ident: $value:literal),* }) => {
        #[doc = concat!("SPHINCS+-Haraka-", $set, "-", $variant, ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name;

        impl Sealed for $name {
            const PARAMETERS: Parameters = Parameters { $($field: $value,)* robust: $robust };
        }

        impl ParameterSet for $name {
            type PublicKeyBytes = [u8; 2 * <$name as Sealed>::PARAMETERS.n];
            type SecretKeyBytes = [u8; 4 * <$name as Sealed>::PARAMETERS.n];
            type SignatureBytes = [u8; <$name as Sealed>::PARAMETERS.signature_bytes()];
        }
    };
}

parameter_sets! {
    "128s" Haraka128sSimple Haraka128sRobust: { n: 16, h: 63, d: 7, a: 12, k: 14 }
    "128f" Haraka128fSimple Haraka128fRobust: { n: 16, h: 66, d: 22, a: 6, k: 33 }
    "192s" Haraka192sSimple Haraka192sRobust: { n: 24, h: 63, d: 7, a: 14, k: 17 }
    "192f" Haraka192fSimple Haraka192fRobust: { n: 24, h: 66, d: 22, a: 8, k: 33 }
    "256s" Haraka256sSimple Haraka256sRobust: { n: 32, h: 64, d: 8, a: 14, k: 22 }
    "256f" Haraka256fSimple Haraka256fRobust: { n: 32, h: 68, d: 17, a: 9, k: 35 }
}
