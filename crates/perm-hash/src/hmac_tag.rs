//! The output of `hmac_many`.

use aes_round::__internal::tags_match;
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use digest::array::Array;
use digest::consts::U32;

/// A tag of [`hmac_many`](crate::DigestMany::hmac_many), whose `==` takes constant time.
///
/// It can be compared with another tag, or with an array or a slice on the right-hand side. It derefs to its
/// bytes, whose own `==` may take variable time.
#[derive(Clone, Copy, Default)]
pub struct HmacTag(Array<u8, U32>);

impl Deref for HmacTag {
    type Target = Array<u8, U32>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl AsRef<[u8]> for HmacTag {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl From<[u8; 32]> for HmacTag {
    #[inline]
    fn from(bytes: [u8; 32]) -> Self {
        Self(Array(bytes))
    }
}

impl From<Array<u8, U32>> for HmacTag {
    #[inline]
    fn from(bytes: Array<u8, U32>) -> Self {
        Self(bytes)
    }
}

/// For the name of a chunk in an index. The array's own `==` may take variable time.
impl From<HmacTag> for [u8; 32] {
    #[inline]
    fn from(tag: HmacTag) -> Self {
        tag.0.0
    }
}

impl PartialEq for HmacTag {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        *self == other.0
    }
}

impl Eq for HmacTag {}

impl Hash for HmacTag {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

macro_rules! compares_with {
    ($($bytes:ty),*) => {$(
        impl PartialEq<$bytes> for HmacTag {
            #[inline]
            fn eq(&self, other: &$bytes) -> bool {
                other.len() == self.len() && tags_match(self, &other[..])
            }
        }
    )*};
}

// Implemented only with the tag on the left. The other order would break type inference wherever a program
// compares two byte strings.
compares_with!([u8; 32], Array<u8, U32>, [u8], &[u8]);

aes_round::opaque_debug!(HmacTag);
