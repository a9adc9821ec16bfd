//! The code in the manual, and the crates' examples that need other crates, as documentation tests.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../CHANGELOG.md")]
mod changelog {}

#[doc = include_str!("../../crates/aead-batch/README.md")]
mod aead_batch_readme {}

#[doc = include_str!("../../crates/aead-batch/doc/batch.md")]
mod aead_batch {}

#[doc = include_str!("../../crates/aead-batch/doc/packet.md")]
mod packet {}

#[doc = include_str!("../../crates/aead-batch/doc/segments.md")]
mod segments {}

#[doc = include_str!("../../crates/perm-hash/README.md")]
mod perm_hash_readme {}

#[doc = include_str!("../../crates/perm-hash/doc/digest_many.md")]
mod digest_many {}

#[doc = include_str!("../../crates/areion/recipes.md")]
mod areion_recipes {}

#[doc = include_str!("../../crates/rijndael256/recipes.md")]
mod rijndael256_recipes {}

#[doc = include_str!("../../crates/rocca/recipes.md")]
mod rocca_recipes {}
