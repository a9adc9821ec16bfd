//! Bare SWIFFT: a **linear** map from 2048 bits to 64 integers modulo 257.
//!
//! The hash of a sum of inputs, taken bit by bit over the integers, is the sum of their hashes. That
//! is what it is for, and why it is no PRF, MAC or random oracle.
//!
//! ```
//! use swifftx::swifft::{Element, Key};
//!
//! let key = Key::standard();
//! let (low, high) = (key.hash(&[0x0f; 256]), key.hash(&[0xf0; 256]));
//! assert_eq!(low + high, key.hash(&[0xff; 256]));
//! assert_eq!(low - high, key.hash_signed(&[0xff; 256], &[0xf0; 256]));
//! assert_eq!(low * Element::from(2), low + low);
//! ```
//!
//! The standard key and the bit order are those of LibSWIFFT. One input already fills the vector
//! lanes, so a loop is as fast as a batch call would be. Pad a shorter input with zeros.

use crate::backends::Backend;
use crate::elements::{convert_to_bytes, join, residue};
use crate::linear::Swifft;
use crate::randomizers::RANDOMIZERS;
use crate::tables::KeyTables;
use core::array::from_fn;
use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// The public randomizers that pick one function of the family.
#[derive(Clone)]
pub struct Key(pub(crate) KeyTables);

pub(crate) static A0: Key = Key(KeyTables::new(&RANDOMIZERS[0]));

impl Key {
    /// The key `A0` of SWIFFTX, from the digits of pi.
    pub fn standard() -> &'static Self {
        &A0
    }

    /// A key with one row for each 8-byte word of the input. The rows should be uniformly random.
    pub fn new(rows: &[[Element; 64]; 32]) -> Self {
        // `map` would stack several copies of this in a debug build.
        let mut values = [[0; 64]; 32];
        for (value, element) in values.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
            *value = element.0;
        }
        Self(KeyTables::new(&values))
    }

    /// Hashes 32 words of 8 bytes, each read from its lowest bit up.
    #[must_use]
    #[inline]
    pub fn hash(&self, input: &[u8; 256]) -> Output {
        on_backend::swifft_on(Backend::detect(), self, input)
    }

    /// Hashes coefficients of -1, 0 and 1: a set bit of `input` counts as -1 where `signs` has it too.
    #[must_use]
    #[inline]
    pub fn hash_signed(&self, input: &[u8; 256], signs: &[u8; 256]) -> Output {
        on_backend::swifft_signed_on(Backend::detect(), self, input, signs)
    }
}

/// For `__internal`, which alone exports them.
pub(crate) mod on_backend {
    use super::*;

    /// [`Key::hash`] on a given backend.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn swifft_on(backend: Backend, key: &Key, input: &[u8; 256]) -> Output {
        Output::from(backend.run(Swifft { key: &key.0, input }).map(Element))
    }

    /// [`Key::hash_signed`] on a given backend.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn swifft_signed_on(
        backend: Backend,
        key: &Key,
        input: &[u8; 256],
        signs: &[u8; 256],
    ) -> Output {
        let positive = swifft_on(backend, key, &from_fn(|i| input[i] & !signs[i]));
        positive - swifft_on(backend, key, &from_fn(|i| input[i] & signs[i]))
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}

/// An integer modulo 257, always in 0..=256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Element(pub(crate) u16);

impl From<u8> for Element {
    fn from(value: u8) -> Self {
        Self(value.into())
    }
}

impl TryFrom<u16> for Element {
    type Error = OutOfRange;

    fn try_from(value: u16) -> Result<Self, OutOfRange> {
        if value <= 256 { Ok(Self(value)) } else { Err(OutOfRange) }
    }
}

impl From<Element> for u16 {
    fn from(element: Element) -> Self {
        element.0
    }
}

/// A value above 256 was given as an [`Element`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfRange;

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an element is at most 256")
    }
}

impl core::error::Error for OutOfRange {}

/// A hash. Its operators work element by element, with another hash or with one [`Element`].
///
/// `==` is not in constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Output([Element; 64]);

impl Output {
    /// The 64 elements.
    pub fn elements(&self) -> &[Element; 64] {
        &self.0
    }

    /// ConvertToBytes of SWIFFTX, which loses nothing.
    #[must_use]
    pub fn to_bytes(&self) -> [u8; 65] {
        join(self.convert())
    }

    /// The compact form of LibSWIFFT: [`to_bytes`](Self::to_bytes) without the last byte. Two
    /// hashes can share it.
    #[must_use]
    pub fn compact(&self) -> [u8; 64] {
        self.convert().0
    }

    fn convert(&self) -> ([u8; 64], u8) {
        convert_to_bytes(&from_fn(|t| from_fn(|g| self.0[8 * g + t].0.into())))
    }
}

/// All zeros: the hash of the zero input.
impl Default for Output {
    fn default() -> Self {
        Element(0).into()
    }
}

/// The same element 64 times.
impl From<Element> for Output {
    fn from(element: Element) -> Self {
        Self([element; 64])
    }
}

impl From<[Element; 64]> for Output {
    fn from(elements: [Element; 64]) -> Self {
        Self(elements)
    }
}

impl TryFrom<[u16; 64]> for Output {
    type Error = OutOfRange;

    fn try_from(values: [u16; 64]) -> Result<Self, OutOfRange> {
        // One branch, on the verdict alone.
        let valid = values.iter().fold(true, |valid, &value| valid & (value <= 256));
        if valid { Ok(Self(values.map(Element))) } else { Err(OutOfRange) }
    }
}

impl From<Output> for [u16; 64] {
    fn from(output: Output) -> Self {
        output.0.map(u16::from)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign_method:ident;)*) => {$(
        impl $trait for Element {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                // In 32 bits, since 256 * 256 overflows 16.
                Self(residue(i32::from(self.0).$method(i32::from(other.0))) as u16)
            }
        }

        impl $assign_trait for Element {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }

        impl<T: Into<Output>> $trait<T> for Output {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let other = other.into();
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }

        impl<T: Into<Output>> $assign_trait<T> for Output {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign;
    Sub sub SubAssign sub_assign;
    Mul mul MulAssign mul_assign;
}

impl Neg for Element {
    type Output = Self;

    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl Neg for Output {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}
