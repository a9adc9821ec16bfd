//! An encrypted image, opened a page at a time with no more memory than one page.

use rocca::stream::{Error, Segments};
use rocca::{KeyInit, RoccaS};

const PAGE: usize = 256;
const SEALED_PAGE: usize = PAGE + 32;

/// Each image needs a `prefix` of its own, such as its version.
pub fn stream(key: &[u8; 32], prefix: &[u8; 11]) -> Segments<'static, RoccaS> {
    Segments::new(RoccaS::new(key.into()), prefix.into(), b"image", PAGE).expect("a valid length")
}

/// Gives `write` each authentic page. **The image is whole only if this returns `Ok`**, so write to a
/// spare slot.
pub fn open(
    stream: &Segments<'_, RoccaS>,
    mut sealed: &[u8],
    mut write: impl FnMut(&[u8]),
) -> Result<(), Error> {
    let mut page = [0; PAGE];
    for number in 0..=u32::MAX {
        let segment;
        (segment, sealed) = sealed.split_at(sealed.len().min(SEALED_PAGE));
        let len = stream.open(number, sealed.is_empty(), segment, &mut page)?;
        write(&page[..len]);
        if sealed.is_empty() {
            break;
        }
    }
    Ok(())
}
