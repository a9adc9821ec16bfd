//! The code in the manual, as documentation tests.

#[doc = include_str!("../../README.md")]
#[cfg(doctest)]
mod readme {}

#[doc = include_str!("../../docs/compatibility.md")]
#[cfg(doctest)]
mod compatibility {}

#[doc = include_str!("../../docs/recipes.md")]
#[cfg(doctest)]
mod recipes {}
