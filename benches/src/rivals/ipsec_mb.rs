//! Intel's `ipsec-mb`. `benches/run` turns its feature on where it has the library.

use calls::sealer::{AD, Buffer, Sealer, Tag};
use sha2::{Digest, Sha256};
use std::marker::PhantomData;

unsafe extern "C" {
    safe fn imb_start();
    fn imb_gcm_key(bytes: &[u8; 32]) -> &'static u8;
    fn imb_gcm(
        key: &u8,
        decrypt: i32,
        from: *const u8,
        to: *mut u8,
        len: usize,
        ad: *const u8,
        ad_len: usize,
        tag: *mut u8,
    );
    fn imb_sha256_submit(message: *const u8, len: usize, digest: *mut u8);
    fn imb_sha256_finish();
}

/// The first byte of a key that the library has expanded.
struct Gcm(&'static u8);

pub fn gcm(key: u8) -> Box<dyn Sealer> {
    imb_start();
    // SAFETY: the manager is started, and the key is never freed.
    Box::new(Gcm(unsafe { imb_gcm_key(&[key; 32]) }))
}

impl Gcm {
    fn run(&self, decrypt: bool, buffer: Buffer<'_>, tag: &mut Tag) {
        let (len, (from, to), tag) = (buffer.len(), buffer.into_raw(), tag.as_mut_ptr());
        // SAFETY: each pointer covers its length, and the call only reads the manager.
        unsafe { imb_gcm(self.0, decrypt.into(), from, to, len, AD.as_ptr(), AD.len(), tag) };
    }
}

impl Sealer for Gcm {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
        self.run(false, buffer, tag);
    }

    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
        let mut computed = [0; 32];
        self.run(true, buffer, &mut computed);
        computed[..16] == tag[..16]
    }
}

/// Proof that the manager is started. Its queue of jobs serves one thread.
pub struct Lanes(PhantomData<*const ()>);

impl Lanes {
    pub fn start() -> Self {
        imb_start();
        let (library, digests) = (Self(PhantomData), &mut [[0; 32]]);
        library.sha256_many([&mut [7; 100]], digests);
        assert_eq!(digests[0], Sha256::digest([7; 100]).0, "a refused job would seem fast");
        library
    }

    pub fn sha256_many<const N: usize>(
        &self,
        messages: [&mut [u8]; N],
        digests: &mut [[u8; 32]; N],
    ) {
        // SAFETY: the manager is started, and no job outlives this block.
        unsafe {
            for (message, digest) in messages.iter().zip(digests) {
                imb_sha256_submit(message.as_ptr(), message.len(), digest.as_mut_ptr());
            }
            imb_sha256_finish();
        }
    }
}
