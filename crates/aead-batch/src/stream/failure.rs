//! Making the first error of a sink or source the answer to every later call.

use std::io::{self, ErrorKind};
use std::string::{String, ToString};

/// What has gone wrong with a sink or source. One that has failed may have lost data, and may then
/// report success.
#[derive(Debug, Default)]
pub struct Failure(State);

#[derive(Debug, Default)]
enum State {
    #[default]
    None,
    /// Only a panic leaves this behind.
    InCall,
    Error(ErrorKind, String),
}

impl Failure {
    /// The earlier failure, if there was one.
    #[inline]
    pub fn check(&self) -> io::Result<()> {
        match &self.0 {
            State::None => Ok(()),
            State::InCall => Err(io::Error::other("an earlier read or write has panicked")),
            State::Error(kind, message) => Err(io::Error::new(*kind, message.as_str())),
        }
    }

    /// Makes the call unless an earlier one has failed. `Interrupted` and `WouldBlock` are no failures.
    pub fn watch<T>(&mut self, call: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        self.check()?;
        self.0 = State::InCall;
        let outcome = call();
        self.0 = match &outcome {
            Err(error)
                if !matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) =>
            {
                State::Error(error.kind(), error.to_string())
            }
            _ => State::None,
        };
        outcome
    }
}
