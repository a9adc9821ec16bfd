//! Why a stream was not sealed or opened.

use core::fmt;

/// Either the stream is [`Damaged`](Self::Damaged), or the caller has made a mistake.
///
/// It converts into `io::Error`: damage to `InvalidData`, and a mistake to `InvalidInput`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sealed bytes are not authentic. It does not say what is wrong with them.
    Damaged,
    /// `segment_len` is not from 1 byte to 16 MiB.
    BadSegmentLen,
    /// The input stops within a segment, but does not end the stream.
    PartialSegment,
    /// The output is too short.
    ShortOutput,
    /// The stream would pass 2^32 segments, or its associated data the cipher's limit.
    TooLong,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the key is wrong, or the stream is truncated or changed",
            Self::BadSegmentLen => "a segment must have from 1 byte to 16 MiB",
            Self::PartialSegment => "only the end of a stream may have a part of a segment",
            Self::ShortOutput => "the output is too short",
            Self::TooLong => "a stream has at most 2^32 segments, and limited associated data",
        })
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{InvalidData, InvalidInput};
        Self::new(if error == Error::Damaged { InvalidData } else { InvalidInput }, error)
    }
}
