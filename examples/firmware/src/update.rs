//! An encrypted image, opened a chunk at a time with no allocator.

use rocca::file::{CHUNK_LEN, Error, FileKey};

/// What the example `crypt` puts before a sealed file, and uses as its context.
const MAGIC: &[u8] = b"ROCCAS\0\x02";

/// Opens what `crypt encrypt` has made, and gives `write` each authentic chunk. **The image is whole
/// only if this returns `Ok`**, so write to a spare slot.
pub fn open(key: &FileKey, image: &[u8], mut write: impl FnMut(&[u8])) -> Result<(), Error> {
    let sealed = image.strip_prefix(MAGIC).ok_or(Error::Damaged)?;
    let header = sealed.first_chunk().ok_or(Error::Damaged)?;
    let (opener, mut chunk) = (key.opener(MAGIC, header, sealed.len() as u64)?, [0; CHUNK_LEN]);
    for start in (0..=opener.plaintext_len()).step_by(CHUNK_LEN) {
        let range = start..start + CHUNK_LEN as u64;
        let wanted = opener.sealed_range(range.clone());
        let len =
            opener.open(range, &sealed[wanted.start as usize..wanted.end as usize], &mut chunk)?;
        write(&chunk[..len]);
    }
    Ok(())
}
