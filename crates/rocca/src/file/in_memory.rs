//! Sealing and opening a complete file into a new `Vec`.

use super::header::{CHUNK_LEN, STRIDE};
use super::{Error, FileKey};
use aead_batch::__internal::Span;
use alloc::vec::Vec;

impl FileKey {
    /// Seals a complete file.
    ///
    /// # Errors
    /// [`Error::NoRandomness`], or [`Error::TooLong`] from 64 TiB on.
    #[cfg(feature = "getrandom")]
    pub fn seal(&self, context: &[u8], plaintext: &[u8]) -> Result<Vec<u8>, Error> {
        let len = super::sealed_len(plaintext.len() as u64).ok_or(Error::TooLong)? as usize;
        let (header, key) = self.derive(context, &super::header::new_salt()?);
        convert(&header, plaintext, len, [CHUNK_LEN, STRIDE], |span, from, to| {
            key.seal(span, from, to)
        })
    }

    /// Opens a complete file.
    ///
    /// # Errors
    /// [`Error::WrongKey`] or [`Error::Damaged`].
    pub fn open(&self, context: &[u8], sealed: &[u8]) -> Result<Vec<u8>, Error> {
        let (header, body) = sealed.split_first_chunk().ok_or(Error::Damaged)?;
        let key = self.check(context, header)?;
        let len = super::plaintext_len(sealed.len() as u64).ok_or(Error::Damaged)? as usize;
        convert(&[], body, len, [STRIDE, CHUNK_LEN], |span, from, to| key.open(span, from, to))
    }
}

/// Gives `len` bytes: `header`, and then what `step` makes of `input`. A chunk takes `from` bytes of the
/// input, and `to` of the output.
///
/// The output is zeroed and filled a piece at a time, while that is in the cache. Zeroing all of it first
/// takes a quarter longer on 4 MiB.
fn convert(
    header: &[u8],
    input: &[u8],
    len: usize,
    [from, to]: [usize; 2],
    step: impl Fn(Span, &[u8], &mut [u8]) -> Result<usize, Error>,
) -> Result<Vec<u8>, Error> {
    const CHUNKS: usize = 16;
    let mut output = Vec::with_capacity(len);
    output.extend_from_slice(header);
    for first in (0..=input.len() / from).step_by(CHUNKS) {
        let (rest, start) = (&input[first * from..], output.len());
        let span = Span { first: first as u64, ends: rest.len() < CHUNKS * from };
        output.resize(len.min(start + CHUNKS * to), 0);
        step(span, &rest[..rest.len().min(CHUNKS * from)], &mut output[start..])
            .inspect_err(|_| aes_round::__internal::wipe(&mut output))?;
    }
    Ok(output)
}
