//! Why a stream or a file was not sealed or opened.

use core::fmt;

/// Why a stream or a file was not sealed or opened.
///
/// It converts into `io::Error`: [`Damaged`](Self::Damaged) and [`WrongKey`](Self::WrongKey) to
/// `InvalidData`, [`NoRandomness`](Self::NoRandomness) to `Other`, and the caller's mistakes to
/// `InvalidInput`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sealed bytes are not authentic. It does not say what is wrong with them. A bare stream has
    /// no header, so there a wrong key gives this too.
    Damaged,
    /// `segment_len` is not from 1 byte to 16 MiB.
    BadSegmentLen,
    /// The input stops within a segment but does not end the stream, or is not as long as its part.
    PartialSegment,
    /// The output is too short.
    ShortOutput,
    /// The stream would pass 2^32 segments, or its associated data the cipher's limit.
    TooLong,
    /// A file has another key or context, or its header was changed.
    WrongKey,
    /// The random generator has failed.
    NoRandomness,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the data is not authentic: it may be truncated or damaged",
            Self::BadSegmentLen => "a segment must have from 1 byte to 16 MiB",
            Self::PartialSegment => {
                "the input must be whole segments unless it is the end, and as long as its part"
            }
            Self::ShortOutput => "the output is too short",
            Self::TooLong => "a stream has at most 2^32 segments, and limited associated data",
            Self::WrongKey => "the key or the context is wrong, or the header was changed",
            Self::NoRandomness => "the random generator has failed",
        })
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{InvalidData, InvalidInput, Other};
        let kind = match error {
            Error::Damaged | Error::WrongKey => InvalidData,
            Error::NoRandomness => Other,
            _ => InvalidInput,
        };
        Self::new(kind, error)
    }
}
