//! What the buffers for sealing and for opening share: how they are driven, and how they grow.

use super::framing::{End, Framing};
use crate::batch::AeadBatch;
use aead::array::typenum::Unsigned;
use aes_round::__internal::{Backend, WINDOW, wipe};
use core::hint::black_box;
use core::ops::{Deref, DerefMut, Range};
use std::{io, vec::Vec};

pub(super) const CACHE_LINE: usize = 64;
pub(super) const KIB: usize = 1024;

/// Converts plaintext to a sealed stream or the reverse, in place and with no I/O.
///
/// The caller reads input into the [`room`](Self::room), reports the count to [`add`](Self::add), and consumes
/// the output that is [`due`](Self::due) before it asks for room again.
pub trait Pipe {
    /// The space for the next input, which is never empty. Damage is reported here, after the authentic bytes
    /// before it have been given out.
    fn room(&mut self) -> io::Result<&mut [u8]>;

    /// Converts `count` new bytes at the start of the room. Zero marks the end of the input.
    fn add(&mut self, count: usize) -> io::Result<()>;

    /// All the output that is ready.
    fn output(&self) -> &[u8];

    /// The part of the output that should be written now. The rest is held back, to be written with later bytes.
    fn due(&self) -> &[u8] {
        self.output()
    }

    /// Drops output that has been sent.
    fn consume(&mut self, count: usize);

    /// The length of the whole plaintext, once no more input is needed.
    fn total(&self) -> Option<u64>;
}

/// A byte buffer that is wiped on drop, and its growth policy. Its size limits count plaintext bytes.
pub(super) struct Buffer {
    bytes: Vec<u8>,
    /// The part of `bytes` that starts at a cache line. Without that alignment, every other 32-byte store could
    /// cross a cache line, and batches would take a fifth longer on Ice Lake.
    aligned: Range<usize>,
    segment: usize,
    /// The size of an efficient batch: whole groups of lanes, and about the size of the L1 cache.
    pub(super) batch: usize,
    /// The preferred size of a write, or 1 for a bare stream. Linux's page cache is much faster for a write that
    /// is this large and aligned to its size.
    pub(super) burst: usize,
    /// The current limit on the input of one read: whole segments, or less than one segment.
    pub(super) reach: usize,
    /// The total input so far, and the size of the room that was offered to the last read.
    pub(super) taken: u64,
    offered: usize,
}

impl Buffer {
    pub(super) fn new<C: AeadBatch>(framing: &Framing<C>) -> Self {
        let (segment, lanes) = (framing.len, Backend::detect().tuning(usize::MAX).lanes);
        let batch = (32 * KIB / segment).clamp(1, WINDOW).next_multiple_of(lanes) * segment;
        let burst = if framing.end == End::Short { 256 * KIB } else { 1 };
        // Small enough that the allocator serves it from its thread cache.
        let reach = whole_segments(batch.min(768), segment);
        let (bytes, aligned) = (Vec::new(), 0..0);
        Self { bytes, aligned, segment, batch, burst, reach, taken: 0, offered: 0 }
    }

    /// Lends a `range` to a read.
    pub(super) fn offer(&mut self, range: Range<usize>) -> &mut [u8] {
        self.offered = range.len();
        &mut self[range]
    }

    /// Records a read. The buffer grows only after a read that filled its room, since the source may then have
    /// more.
    pub(super) fn count_read(&mut self, count: usize) {
        self.taken += count as u64;
        if count == self.offered {
            self.widen(4 * count, self.taken);
        }
    }

    /// Raises the reach towards `wanted`, as far as `so_far` bytes of input justify.
    pub(super) fn widen(&mut self, wanted: usize, so_far: u64) {
        // Each new allocation is zeroed and wiped, so the buffer grows only after enough input to amortize that.
        // It uses few sizes, because glibc trims its heap when 128 KiB, or twice its largest block, is free. The
        // next file would then take a page fault for every page.
        let so_far = usize::try_from(so_far).unwrap_or(usize::MAX);
        let chunks = match so_far / KIB {
            1024.. if wanted >= self.burst => 16,
            192.. => 4,
            _ => 2,
        };
        let most = (chunks * self.segment.max(16 * KIB)).min(self.batch.max(self.burst));
        // The key, the old allocation and the new one must together fit in four times the input plus 8 KiB.
        let affordable =
            so_far.saturating_mul(4).saturating_add(7 * KIB).saturating_sub(self.len());
        let reach = wanted.clamp(self.segment, most).min(affordable);
        self.reach = self.reach.max(whole_segments(reach, self.segment));
    }

    /// Grows to hold a header and `plaintext` bytes with their tags. It keeps the first `kept` bytes.
    #[inline]
    pub(super) fn reserve<C: AeadBatch>(&mut self, plaintext: usize, kept: usize) {
        let len = CACHE_LINE + plaintext + (plaintext / self.segment + 1) * C::TagSize::USIZE;
        if self.len() < len {
            // Not `vec![0; len]`: glibc's `calloc` bypasses the thread cache, which slows down small files.
            let mut bytes = black_box(Vec::with_capacity(len + CACHE_LINE));
            bytes.resize(len + CACHE_LINE, 0);
            let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
            bytes[start..][..kept].copy_from_slice(&self[..kept]);
            wipe(&mut self.bytes);
            (self.bytes, self.aligned) = (bytes, start..start + len);
        }
    }
}

/// Rounds down to whole segments, unless that leaves nothing.
fn whole_segments(len: usize, segment: usize) -> usize {
    if len < segment { len } else { len - len % segment }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.aligned.clone()]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.aligned.clone()]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}
