//! The benchmarks as data, for both `criterion` and the table of ratios.

mod bounds;
mod native;
mod race;
mod report;
mod rivals;
pub mod suites;
pub mod sweep;
pub mod whole_files;

pub use race::{Arena, Race};
pub use report::{Suite, Target, summarize};
