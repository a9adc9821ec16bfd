//! The benchmarks as data, for both `criterion` and the table of ratios.

mod bounds;
#[cfg(feature = "ipsec-mb")]
mod ipsec_mb;
mod native;
mod race;
mod report;
pub mod suites;

pub use race::{Arena, Race};
pub use report::{Goals, Suite, Target};
