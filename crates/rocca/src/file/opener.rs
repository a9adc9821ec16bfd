//! Opening ranges of a file from memory.

use super::header::{CHUNK_LEN, ChunkKey, HEADER_LEN, STRIDE, plaintext_len};
use super::{Error, FileKey};
use aead_batch::__internal::Span;
use aes_round::__internal::wipe;
use core::ops::Range;

const CHUNK: u64 = CHUNK_LEN as u64;

impl FileKey {
    /// Starts to open ranges of a file, given its header and its whole length.
    ///
    /// # Errors
    /// [`Error::WrongKey`], or [`Error::Damaged`] if no file has that length.
    pub fn opener(
        &self,
        context: &[u8],
        header: &[u8; HEADER_LEN],
        sealed_len: u64,
    ) -> Result<Opener, Error> {
        let key = self.check(context, header)?;
        Ok(Opener {
            key,
            sealed_len,
            plaintext_len: plaintext_len(sealed_len).ok_or(Error::Damaged)?,
        })
    }
}

/// Opens any ranges of one file. Threads can share it.
///
/// A range counts bytes of plaintext, and is cut at the end of the file. One that reaches the end takes
/// in the last chunk, even an empty one, and so proves that the file ends there.
#[derive(Clone)]
pub struct Opener {
    pub(super) key: ChunkKey,
    sealed_len: u64,
    plaintext_len: u64,
}

impl Opener {
    /// The length of the plaintext. It is not authenticated until a range has reached the end.
    pub fn plaintext_len(&self) -> u64 {
        self.plaintext_len
    }

    /// The bytes of the file that [`open`](Self::open) needs for `range`, counted from the start of the
    /// header. An empty or reversed range before the end needs none.
    pub fn sealed_range(&self, range: Range<u64>) -> Range<u64> {
        let place = |chunk: u64| HEADER_LEN as u64 + chunk * STRIDE as u64;
        let start = place(range.start.min(self.plaintext_len) / CHUNK);
        if range.end >= self.plaintext_len {
            start..self.sealed_len
        } else if range.is_empty() {
            start..start
        } else {
            start..place(range.end.div_ceil(CHUNK)).min(self.sealed_len)
        }
    }

    /// Writes the plaintext of `range` to the start of `output`, and returns its length. `sealed` is the
    /// bytes of [`sealed_range`](Self::sealed_range).
    ///
    /// It never allocates. A range that starts or ends inside a chunk takes 16 KiB of stack.
    ///
    /// # Errors
    /// [`Error::Damaged`], also if `sealed` has another length, and [`Error::ShortOutput`]. No plaintext
    /// is in `output` then.
    pub fn open(
        &self,
        range: Range<u64>,
        sealed: &[u8],
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let wanted = self.sealed_range(range.clone());
        if sealed.len() as u64 != wanted.end - wanted.start {
            return Err(Error::Damaged);
        }
        let [start, end] = [range.start, range.end].map(|at| at.min(self.plaintext_len));
        // The plaintext is no longer than `sealed`, so its length fits.
        let len = end.saturating_sub(start) as usize;
        let output = output.get_mut(..len).ok_or(Error::ShortOutput)?;
        self.fill(start, sealed, output).inspect_err(|_| output.fill(0))?;
        Ok(len)
    }

    /// Fills `output` with the plaintext from `at` on. `sealed` is the chunks that hold it.
    fn fill(&self, mut at: u64, mut sealed: &[u8], mut output: &mut [u8]) -> Result<(), Error> {
        while !sealed.is_empty() {
            let skipped = (at % CHUNK) as usize;
            // The chunks that are wanted whole go straight to the output, and the others one at a time.
            let wants_all = sealed.len() - sealed.len().div_ceil(STRIDE) * 32 == output.len();
            let direct = match skipped {
                0 if wants_all => sealed.len(),
                0 => output.len() / CHUNK_LEN * STRIDE,
                _ => 0,
            };
            let piece;
            (piece, sealed) =
                sealed.split_at(if direct > 0 { direct } else { sealed.len().min(STRIDE) });
            let span = Span { first: at / CHUNK, ends: !piece.len().is_multiple_of(STRIDE) };
            let len = if direct > 0 {
                self.key.open(span, piece, output)?
            } else {
                self.open_part_of_chunk(span, piece, skipped, output)?
            };
            (at, output) = (at + len as u64, &mut output[len..]);
        }
        Ok(())
    }

    // Out of line, so that ranges of whole chunks do not pay for its stack.
    #[inline(never)]
    fn open_part_of_chunk(
        &self,
        span: Span,
        sealed: &[u8],
        skipped: usize,
        output: &mut [u8],
    ) -> Result<usize, Error> {
        let chunk = &mut [0; CHUNK_LEN];
        let len = (self.key.open(span, sealed, chunk)? - skipped).min(output.len());
        output[..len].copy_from_slice(&chunk[skipped..][..len]);
        wipe(chunk);
        Ok(len)
    }
}

aes_round::holds_secrets!(Opener);
