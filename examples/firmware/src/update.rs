//! An encrypted image, opened a chunk at a time in one buffer, with no allocator.

use rocca::file::{CHUNK_LEN, Error, FileKey, HEADER_LEN};

/// What the example `crypt` puts before a sealed file, and uses as its context.
const MAGIC: &[u8] = b"ROCCAS\0\x02";
const TAG_LEN: usize = 32;

/// Opens the `len` bytes that `crypt encrypt` has made, and gives `write` each authentic chunk. `read`
/// fills a buffer from an offset in the image, such as from external flash.
///
/// **The image is whole only if this returns `Ok`**, so write to a spare slot.
pub fn open(
    key: &FileKey,
    len: usize,
    mut read: impl FnMut(usize, &mut [u8]),
    mut write: impl FnMut(&[u8]),
) -> Result<(), Error> {
    // The range that reaches the end of a whole chunk takes in the empty last one too.
    let mut buffer = [0; CHUNK_LEN + 2 * TAG_LEN];
    let start = &mut buffer[..len.min(MAGIC.len() + HEADER_LEN)];
    read(0, start);
    let header = start.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk).ok_or(Error::Damaged)?;
    let opener = key.opener(MAGIC, header, (len - MAGIC.len()) as u64)?;
    for start in (0..opener.plaintext_len().max(1)).step_by(CHUNK_LEN) {
        let range = start..start + CHUNK_LEN as u64;
        let wanted = opener.sealed_range(range.clone());
        let sealed = &mut buffer[..(wanted.end - wanted.start) as usize];
        read(MAGIC.len() + wanted.start as usize, sealed);
        write(opener.open_in_place(range, sealed)?);
    }
    Ok(())
}
