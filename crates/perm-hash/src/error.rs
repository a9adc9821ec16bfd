//! The one error of the batch calls.

use core::fmt;

/// A batch was given more or fewer outputs than inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch;

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the numbers of inputs and outputs differ")
    }
}

impl core::error::Error for LengthMismatch {}
