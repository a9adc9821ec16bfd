//! The code in the manual, as documentation tests.

#[doc = include_str!("../../README.md")]
#[cfg(doctest)]
mod readme {}

#[doc = include_str!("../../CHANGELOG.md")]
#[cfg(doctest)]
mod changelog {}

#[doc = include_str!("../../docs/recipes.md")]
#[cfg(doctest)]
mod recipes {}
