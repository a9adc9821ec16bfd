//! Opening ranges of a file from memory.

use super::header::{
    CHUNK_LEN, ChunkKey, FRAMING, HEADER_LEN, STRIDE, TAG_LEN, place_of, plaintext_len, span_at,
};
use super::{Error, FileKey};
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
        let plaintext_len = plaintext_len(sealed_len).ok_or(Error::Damaged)?;
        Ok(Opener { key, sealed_len, plaintext_len })
    }
}

/// Opens any ranges of one file. Threads can share it.
///
/// A range counts bytes of plaintext, and is cut at the end of the file. A range that reaches the end
/// includes the last chunk, even an empty one, and so proves that the file ends there.
///
/// ```
/// # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
/// use rocca::{aead::Generate, file::{Error, FileKey}};
///
/// let key = FileKey::generate();
/// let file = key.seal(b"video", &b"0123456789".repeat(10_000))?;
///
/// let opener = key.opener(b"video", file.first_chunk().ok_or(Error::Damaged)?, file.len() as u64)?;
/// let wanted = opener.sealed_range(50_002..50_005);
/// let mut fetched = file[wanted.start as usize..wanted.end as usize].to_vec(); // one chunk
/// assert_eq!(opener.open_in_place(50_002..50_005, &mut fetched)?, b"234");
/// # }
/// # Ok::<(), rocca::file::Error>(())
/// ```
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
    /// header. An empty or reversed range before the end needs none, and some stores refuse to fetch that.
    ///
    /// **These are whole chunks**, so 1000 bytes take 16,416 or twice that. Merge ranges that lie close together.
    pub fn sealed_range(&self, range: Range<u64>) -> Range<u64> {
        let place = |chunk: u64| place_of(chunk * CHUNK);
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
    /// It never allocates. A range that starts or ends inside a chunk takes 16 KiB of stack, which
    /// [`open_in_place`](Self::open_in_place) does not.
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
        let (start, len) = self.cut(range, sealed)?;
        let output = output.get_mut(..len).ok_or(Error::ShortOutput)?;
        self.fill(start, sealed, output).inspect_err(|_| output.fill(0))?;
        Ok(len)
    }

    /// As [`open`](Self::open), with no second buffer and no chunk on the stack. It returns the plaintext of
    /// `range`, which is a part of `sealed`. The rest of `sealed` may hold more plaintext of the same chunks.
    ///
    /// # Errors
    /// [`Error::Damaged`], also if `sealed` has another length. No plaintext is in `sealed` then.
    pub fn open_in_place<'a>(
        &self,
        range: Range<u64>,
        sealed: &'a mut [u8],
    ) -> Result<&'a mut [u8], Error> {
        let (start, len) = self.cut(range, sealed)?;
        let span = span_at(start, !sealed.len().is_multiple_of(STRIDE));
        if self.key.open_in_place(span, sealed) < sealed.len().div_ceil(STRIDE) {
            wipe(sealed);
            return Err(Error::Damaged);
        }
        let skipped = FRAMING.drop_tags(sealed).min((start % CHUNK) as usize);
        Ok(&mut sealed[skipped..][..len])
    }

    /// The start and the length of `range` within the file, if `sealed` is as long as its chunks.
    fn cut(&self, range: Range<u64>, sealed: &[u8]) -> Result<(u64, usize), Error> {
        let wanted = self.sealed_range(range.clone());
        let [start, end] = [range.start, range.end].map(|at| at.min(self.plaintext_len));
        // The plaintext is no longer than `sealed`, so its length fits.
        let cut = (start, end.saturating_sub(start) as usize);
        (sealed.len() as u64 == wanted.end - wanted.start).then_some(cut).ok_or(Error::Damaged)
    }

    /// Fills `output` with the plaintext from `at` on. `sealed` is the chunks that hold it.
    fn fill(&self, mut at: u64, mut sealed: &[u8], mut output: &mut [u8]) -> Result<(), Error> {
        while !sealed.is_empty() {
            // The chunks that are wanted whole go straight to the output, and the others one at a time.
            let wants_all = sealed.len() - sealed.len().div_ceil(STRIDE) * TAG_LEN == output.len();
            let direct = match at % CHUNK {
                0 if wants_all => sealed.len(),
                0 => output.len() / CHUNK_LEN * STRIDE,
                _ => 0,
            };
            let piece;
            (piece, sealed) = sealed.split_at(direct.max(sealed.len().min(STRIDE)));
            let len = match direct {
                0 => self.open_partly(at, piece, output)?,
                _ => self.key.open(span_at(at, !direct.is_multiple_of(STRIDE)), piece, output)?,
            };
            (at, output) = (at + len as u64, &mut output[len..]);
        }
        Ok(())
    }

    // Out of line, so that ranges of whole chunks do not pay for its stack.
    #[inline(never)]
    fn open_partly(&self, at: u64, sealed: &[u8], output: &mut [u8]) -> Result<usize, Error> {
        let (chunk, skipped) = (&mut [0; CHUNK_LEN], (at % CHUNK) as usize);
        let len = self.key.open(span_at(at, sealed.len() < STRIDE), sealed, chunk)?;
        let len = (len - skipped).min(output.len());
        output[..len].copy_from_slice(&chunk[skipped..][..len]);
        wipe(chunk);
        Ok(len)
    }
}

aes_round::holds_secrets!(Opener);
