//! The superseded edition of Areion, as printed in TCHES 2023(2).
//!
//! It reproduces that paper's Appendix B and reads data from code of that time. Its round constants
//! have another byte order, and its 512-bit output is rotated by one word. For anything new, use
//! the types at the root of the crate.

use crate::rounds::{TCHES_256, TCHES_512};

perm_hash::permutation! {
    /// The superseded Areion-256 permutation.
    pub struct Areion256: 32 = TCHES_256;
}

perm_hash::permutation! {
    /// The superseded Areion-512 permutation.
    pub struct Areion512: 64 = TCHES_512;
}

perm_hash::davies_meyer_hash! {
    /// The superseded Areion256-DM. It claims **no collision resistance**.
    pub struct Areion256Dm: 32 = TCHES_256, lazy = true;
}

perm_hash::davies_meyer_hash! {
    /// The superseded Areion512-DM. It claims **no collision resistance**.
    pub struct Areion512Dm: 64 = TCHES_512, lazy = true;
}
