//! What the checks for constant time run.

mod calls;
#[path = "../../../tests/list.rs"]
mod list;
#[path = "../../../tests/harness/src/replay.rs"]
mod replay;

pub use calls::{Probe, SECRET_BYTES};
