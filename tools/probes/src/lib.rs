//! What the checks for constant time run.

mod calls;
#[path = "../../../tests/list.rs"]
mod list;

pub use calls::{Probe, SECRET_BYTES};
