//! An allocator that searches each freed block for secrets. It is told them, or learns them: it knows the
//! layouts of the blocks in which the library keeps keys, and reads those blocks while they live.
//!
//! An allocator must not unwind, so this one aborts if a list is full.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::process::abort;
use std::sync::{Mutex, MutexGuard};

type Needle = [u8; 16];

/// It cannot allocate, so its lists are arrays.
struct Watch {
    is_learning: bool,
    last: Option<Layout>,
    key_layouts: [Option<Layout>; 2],
    /// The address and the size of each key that lives.
    keys: [Option<(usize, usize)>; 64],
    needles: [Needle; 1024],
    count: usize,
    has_leaked: bool,
}

static WATCH: Mutex<Watch> = Mutex::new(Watch {
    is_learning: false,
    last: None,
    key_layouts: [None; 2],
    keys: [None; _],
    needles: [[0; 16]; _],
    count: 0,
    has_leaked: false,
});

fn lock() -> MutexGuard<'static, Watch> {
    WATCH.lock().unwrap_or_else(|_| abort())
}

impl Watch {
    /// Notes each piece of a living key that looks random, as pointers, lengths and zeros do not.
    fn learn(&mut self) {
        for (start, size) in self.keys.into_iter().flatten() {
            for at in (start..=start + size - 16).step_by(8) {
                let mut needle = [0; 16];
                // SAFETY: the block lives, and has these bytes. C may read padding, which Rust may not.
                unsafe {
                    libc::memcpy(black_box(needle.as_mut_ptr().cast()), at as _, black_box(16))
                };
                let distinct = (0..16).filter(|&i| !needle[..i].contains(&needle[i])).count();
                let is_random =
                    distinct > 12 && needle.iter().filter(|&&byte| byte == 0).count() < 2;
                if is_random && !self.needles[..self.count].contains(&needle) {
                    *self.needles.get_mut(self.count).unwrap_or_else(|| abort()) = needle;
                    self.count += 1;
                }
            }
        }
    }
}

struct Watchful;

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

// SAFETY: the blocks are those of `System`. The default `realloc` frees through `dealloc`.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller vouches for `layout`.
        let (block, mut watch) = (unsafe { System.alloc_zeroed(layout) }, lock());
        watch.last = Some(layout);
        watch.learn();
        if watch.is_learning && watch.key_layouts.contains(&Some(layout)) {
            let free = watch.keys.iter_mut().find(|key| key.is_none()).unwrap_or_else(|| abort());
            *free = Some((block as usize, layout.size()));
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let watch = &mut *lock();
        watch.keys = watch.keys.map(|key| key.filter(|key| key.0 != block as usize));
        watch.learn();
        watch.has_leaked |= watch.needles[..watch.count].iter().any(|needle| {
            // SAFETY: both pointers cover their lengths.
            !unsafe { libc::memmem(block.cast(), layout.size(), needle.as_ptr().cast(), 16) }
                .is_null()
        });
        // SAFETY: `alloc` made `block` from the same layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The pieces of the keys that `work` has had, and whether it has freed one.
pub fn watch(work: impl FnOnce()) -> (Vec<Needle>, bool) {
    lock().is_learning = true;
    work();
    stop()
}

/// Whether `work`, or dropping its result, frees a block that holds the start of `secret`.
pub fn leaks<T>(secret: &[u8], work: impl FnOnce() -> T) -> bool {
    let (needle, mut watch) = (*secret.first_chunk().unwrap(), lock());
    (watch.needles[0], watch.count) = (needle, 1);
    drop(watch);
    drop(black_box(work()));
    stop().1
}

fn stop() -> (Vec<Needle>, bool) {
    let mut watch = lock();
    let (needles, count, has_leaked) = (watch.needles, watch.count, watch.has_leaked);
    (watch.is_learning, watch.keys, watch.count, watch.has_leaked) = (false, [None; _], 0, false);
    drop(watch);
    (needles[..count].to_vec(), has_leaked)
}

/// Notes the layout of the last block that `make` allocates, as that of a key.
pub fn learn_layout<T>(index: usize, make: impl FnOnce() -> T) -> T {
    let (value, watch) = (black_box(make()), &mut *lock());
    watch.key_layouts[index] = watch.last;
    value
}
