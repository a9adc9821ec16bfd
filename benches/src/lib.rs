//! The benchmarks as data, for both `criterion` and the table of ratios.

mod bounds;
mod native;
mod race;
mod report;
pub mod suites;

pub use race::{Arena, Race};
pub use report::{Goals, Suite, Target};
