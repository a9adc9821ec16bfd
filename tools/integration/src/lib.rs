//! A writer that must be finished does not compile without `hazmat`. These differ from their twin, which
//! compiles, only in the name of the call.
//!
//! ```
//! fn call(key: &rocca::file::FileKey) {
//!     _ = key.reader(b"", std::io::empty());
//!     _ = key.async_reader(b"", tokio::io::empty());
//! }
//! ```
//!
//! ```compile_fail,E0599
//! fn call(key: &rocca::file::FileKey) {
//!     _ = key.writer(b"", std::io::empty());
//! }
//! ```
//!
//! ```compile_fail,E0599
//! fn call(key: &rocca::file::FileKey) {
//!     _ = key.async_writer(b"", tokio::io::empty());
//! }
//! ```
