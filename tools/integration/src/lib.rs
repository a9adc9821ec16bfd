//! A call that leaves the end of a file to the program does not compile without `hazmat`. These differ from
//! their twin, which compiles, only in the name of the call.
//!
//! ```
//! fn call(key: &rocca::file::FileKey) {
//!     _ = key.reader(b"", std::io::empty());
//!     _ = key.async_reader(b"", tokio::io::empty());
//!     _ = key.sealer(b"").unwrap().parts(0, 0);
//! }
//! ```
//!
//! ```compile_fail,E0599
//! fn call(key: &rocca::file::FileKey) {
//!     _ = key.sealer(b"").unwrap().last_part(0);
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
