//! Every algorithm on buffers that end at an unmapped page, where reading one byte too many faults.
#![cfg(unix)]

use harness::{Shape, catalogue};
use std::alloc::{GlobalAlloc, Layout, System};

/// Puts each byte buffer at the very end of its own mapping.
struct Guarded;

#[global_allocator]
static ALLOCATOR: Guarded = Guarded;

/// The bytes of the mapping before the guard, and the bytes of the guard.
fn sizes(layout: Layout) -> (usize, usize) {
    // SAFETY: `sysconf` has no precondition.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
    (layout.size().next_multiple_of(page), page)
}

// SAFETY: each block is `layout.size()` writable bytes that no other block shares.
unsafe impl GlobalAlloc for Guarded {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (usable, guard) = sizes(layout);
        // SAFETY: the caller vouches for `layout`, and the offsets stay within the new mapping.
        unsafe {
            if layout.align() > 1 {
                return System.alloc(layout);
            }
            let start = libc::mmap(
                std::ptr::null_mut(),
                usable + guard,
                libc::PROT_NONE,
                libc::MAP_PRIVATE | libc::MAP_ANON,
                -1,
                0,
            );
            if start == libc::MAP_FAILED
                || libc::mprotect(start, usable, libc::PROT_READ | libc::PROT_WRITE) != 0
            {
                return std::ptr::null_mut();
            }
            start.cast::<u8>().add(usable - layout.size())
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (usable, guard) = sizes(layout);
        // SAFETY: `alloc` made `block` from the same layout.
        unsafe {
            if layout.align() > 1 {
                System.dealloc(block, layout);
            } else {
                libc::munmap(block.sub(usable - layout.size()).cast(), usable + guard);
            }
        }
    }
}

#[test]
fn nothing_is_touched_past_the_end_of_a_buffer() {
    for algorithm in catalogue::all() {
        let text = std::fs::read_to_string(algorithm.generated_path()).unwrap();
        (algorithm.check)(&harness::Case::parse_all(&text), &Shape::default());
    }
}
