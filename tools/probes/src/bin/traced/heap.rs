//! An allocator that can be rewound. With the system's, the addresses in a trace would depend on the one before.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const LEN: usize = 1 << 20;
static mut BYTES: [u8; LEN] = [0; LEN];
static USED: AtomicUsize = AtomicUsize::new(0);

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: each block is an aligned part of `BYTES` that no live block has.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let room = layout.size() + layout.align();
        let used = USED.fetch_add(room, Relaxed);
        if used + room > LEN {
            return std::ptr::null_mut();
        }
        (&raw mut BYTES)
            .cast::<u8>()
            .map_addr(|start| (start + used).next_multiple_of(layout.align()))
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

/// Runs `call`, and then hands out its memory again.
///
/// # Safety
/// Nothing that `call` allocates may outlive it.
pub unsafe fn rewinding(call: impl FnOnce()) {
    let used = USED.load(Relaxed);
    call();
    USED.store(used, Relaxed);
}
