//! Why a stream or a file was not sealed or opened.

use core::fmt;

/// Why a stream or a file was not sealed or opened, or why a key was not read.
///
/// It converts into `io::Error`: [`Damaged`](Self::Damaged) and [`WrongKey`](Self::WrongKey) to
/// `InvalidData`, [`NoRandomness`](Self::NoRandomness) to `Other`, and the others to
/// `InvalidInput`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The sealed bytes are not authentic. It does not say what is wrong with them. A bare stream has
    /// no header, so there a wrong key gives this too.
    Damaged,
    /// `segment_len` is not from 1 byte to 16 MiB.
    BadSegmentLen,
    /// A piece other than the last one ends in the middle of a file's chunk or a stream's segment.
    PartialSegment,
    /// The output is too short.
    ShortOutput,
    /// A file would reach 64 TiB, a stream would exceed 2^32 segments, or its associated data exceeds the
    /// cipher's limit.
    TooLong,
    /// The file was sealed with a different key or context, or its header was changed.
    WrongKey,
    /// The random generator has failed.
    NoRandomness,
    /// A part of a file got more or less plaintext than it was made for.
    WrongPartLen,
    /// The text is not a file key.
    NotAKey,
    /// The text contains more than one file key.
    SeveralKeys,
    /// A file key was given a length other than 32 bytes.
    BadKeyLen,
    /// The text has the form of a file key, but its checksum does not match.
    MistypedKey,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Damaged => "the data is not authentic: it may be truncated or damaged",
            Self::BadSegmentLen => "a segment must have from 1 byte to 16 MiB",
            Self::PartialSegment => {
                "only the last part of a file may stop inside a chunk of 16384 bytes, and only the end of a stream inside a segment"
            }
            Self::ShortOutput => "the output is too short",
            Self::TooLong => "too long: a file holds less than 64 TiB, and a stream 2^32 segments and limited associated data",
            Self::WrongKey => "the key or the context is wrong, or the header was changed",
            Self::NoRandomness => "the random generator has failed",
            Self::WrongPartLen => "this part of the file was made for another length of plaintext",
            Self::NotAKey => "not a key; a key is one line: ROCCA-SECRET-KEY- and 56 letters and digits",
            Self::MistypedKey => "the key is mistyped: its check does not match",
            Self::SeveralKeys => "more than one key; a key is one line",
            Self::BadKeyLen => "a file key has exactly 32 bytes",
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
