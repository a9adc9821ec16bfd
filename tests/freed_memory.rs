//! With `zeroize`, a stream gives no plaintext back to the allocator.

use rocca::stream::{Reader, Writer};
use rocca::{KeyInit, RoccaS};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const SECRET: &[u8] = b"a recognizable secret";

/// Counts the byte buffers that hold the secret when they are freed.
struct Watchful(AtomicUsize);

#[global_allocator]
static ALLOCATOR: Watchful = Watchful(AtomicUsize::new(0));

// SAFETY: the blocks are those of `System`.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller vouches for `layout`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.align() == 1 {
            // SAFETY: the block was zeroed, and a type of this alignment has no padding.
            let bytes = unsafe { std::slice::from_raw_parts(block, layout.size()) };
            self.0.fetch_add(bytes.windows(SECRET.len()).any(|w| w == SECRET).into(), Relaxed);
        }
        // SAFETY: `alloc` made `block` from the same layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn a_dropped_stream_wipes_its_buffer() -> io::Result<()> {
    let (cipher, prefix) = (RoccaS::new(&[7; 32].into()), &[1; 11].into());
    Writer::new(cipher.clone(), prefix, b"", 100, io::sink())?.write_all(SECRET)?;

    let mut writer = Writer::new(cipher.clone(), prefix, b"", 100, vec![])?;
    writer.write_all(SECRET)?;
    Reader::new(cipher.clone(), prefix, b"", 100, &*writer.finish()?)?.read_exact(&mut [0])?;
    // A buffer that grows frees its old bytes too.
    let mut writer = Writer::new(cipher, prefix, b"", 1 << 20, io::sink())?;
    (0..1000).try_for_each(|_| writer.write_all(SECRET))?;
    assert_eq!(ALLOCATOR.0.load(Relaxed), 0);

    drop(black_box(SECRET.to_vec()));
    assert_eq!(ALLOCATOR.0.load(Relaxed), 1, "the watch is blind");
    Ok(())
}
