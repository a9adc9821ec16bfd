//! No block that is freed during a recipe holds a file's key or a master key.
//!
//! The recipes draw their own keys and salts. So the allocator learns them: it knows the layouts of the
//! blocks in which the library keeps keys, and reads those blocks while they live.

use rocca::{aead::Generate, file::FileKey};
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::Mutex;

type Needle = [u8; 16];

/// It cannot allocate, so its lists are arrays.
struct Watch {
    is_on: bool,
    last: Option<Layout>,
    key_layouts: [Option<Layout>; 2],
    /// The address and the size of each key that lives.
    keys: [Option<(usize, usize)>; 64],
    needles: [Needle; 1024],
    count: usize,
    has_leaked: bool,
}

static WATCH: Mutex<Watch> = Mutex::new(Watch {
    is_on: false,
    last: None,
    key_layouts: [None; 2],
    keys: [None; _],
    needles: [[0; 16]; _],
    count: 0,
    has_leaked: false,
});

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
                    self.needles[self.count] = needle;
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
        let (block, mut watch) = (unsafe { System.alloc_zeroed(layout) }, WATCH.lock().unwrap());
        watch.last = Some(layout);
        watch.learn();
        if watch.is_on && watch.key_layouts.contains(&Some(layout)) {
            let free = watch.keys.iter_mut().find(|key| key.is_none()).unwrap();
            *free = Some((block as usize, layout.size()));
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let watch = &mut *WATCH.lock().unwrap();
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
fn watch(work: impl FnOnce()) -> (Vec<Needle>, bool) {
    WATCH.lock().unwrap().is_on = true;
    work();
    let mut watch = WATCH.lock().unwrap();
    let (needles, count, has_leaked) = (watch.needles, watch.count, watch.has_leaked);
    (watch.is_on, watch.keys, watch.count, watch.has_leaked) = (false, [None; _], 0, false);
    drop(watch);
    (needles[..count].to_vec(), has_leaked)
}

fn learn_layout<T>(index: usize, make: impl FnOnce() -> T) -> T {
    let (value, watch) = (black_box(make()), &mut *WATCH.lock().unwrap());
    watch.key_layouts[index] = watch.last;
    value
}

fn moves() {
    let mut keys = vec![];
    (0..9).for_each(|_| keys.push(FileKey::generate()));
    let key: FileKey = *black_box(Box::new(keys[0].to_text().parse().unwrap()));
    let mut sealer = *black_box(Box::new(key.sealer(b"").unwrap()));
    let opener = *black_box(Box::new(key.opener(b"", sealer.header(), 88).unwrap()));
    _ = black_box((*black_box(Box::new(sealer.part(0).unwrap())), opener.clone()));
}

/// A task's padding takes along whatever lay on the stack.
#[tokio::main(flavor = "current_thread")]
async fn tasks() {
    let key = FileKey::generate();
    for len in [0, 100, 40_000, 300_000] {
        let sealed = std::io::Cursor::new(key.seal(b"", &vec![1; len]).unwrap());
        let mut reader = key.async_reader(b"", sealed).await.unwrap();
        let task =
            tokio::spawn(async move { tokio::io::copy(&mut reader, &mut tokio::io::sink()).await });
        assert_eq!(task.await.unwrap().unwrap(), len as u64);
    }
}

/// One test, since the watch sees all threads.
#[test]
fn no_key_reaches_freed_memory() {
    let master: [u8; 32] = std::array::from_fn(|i| 77 + 5 * i as u8);
    let key = learn_layout(0, || FileKey::from_bytes(&master));
    learn_layout(1, || key.sealer(b"").unwrap());

    // It must learn the real keys, and see a copy of them.
    let mut sealed = vec![];
    let (needles, has_leaked) =
        watch(|| sealed = FileKey::from_bytes(&master).seal(b"", b"").unwrap());
    let (info, derived) =
        ([b"c2sp.org/chunked-encryption@v1+AEAD_ROCCA_S\0", &sealed[..24]], &mut [0; 32]);
    let hkdf = hkdf::Hkdf::<sha2::Sha512>::from_prk(&[master, [0; 32]].concat()).unwrap();
    hkdf.expand_multi_info(&info, derived).unwrap();
    let is_known =
        |key: &[u8]| key.windows(16).any(|piece| needles.iter().any(|known| known == piece));
    assert!(is_known(&master) && is_known(derived) && !has_leaked);
    assert!(watch(|| drop(black_box(FileKey::from_bytes(&master).as_bytes().to_vec()))).1);

    #[allow(clippy::redundant_closure_call)]
    let recipes: [(_, fn()); _] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));
    assert!(recipes.len() > 5);
    for (name, work) in recipes.into_iter().chain([("moves", moves as fn()), ("tasks", tasks)]) {
        let (needles, has_leaked) = watch(work);
        assert!(needles.len() > 4 && !has_leaked, "{name}");
    }
}
