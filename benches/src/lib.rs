//! The benchmarks as data, for both `criterion` and the table of ratios.

mod bounds;
mod goals;
mod native;
mod race;
mod report;
mod rivals;
pub mod suites;

pub use race::{Arena, Race};
pub use report::{Suite, Target, summarize};
