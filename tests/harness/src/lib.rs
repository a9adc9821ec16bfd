//! A catalogue of every algorithm, with its model and the checks of its library.
//!
//! The vector tests, the property tests, the vector generator and the fuzzer are all loops over
//! this catalogue, so an entry here gets all four.

mod algorithm;
mod backends;
mod case;
pub mod catalogue;
pub mod contracts;
pub mod formats;
#[path = "../../list.rs"]
mod list;
mod replay;
mod shape;

pub use algorithm::{Algorithm, Len};
pub use backends::{backends, swifftx_backends};
pub use case::Case;
pub use replay::Replay;
pub use shape::Shape;
