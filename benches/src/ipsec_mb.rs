//! Intel's `ipsec-mb`. `benches/run` turns its feature on where the library is installed.
//!
//! The calls share one manager, and the benchmarks have one thread.

use crate::suites::peers::{AD, Sealer};
use sha2::{Digest, Sha256};

unsafe extern "C" {
    safe fn imb_start();
    fn imb_gcm(
        decrypt: i32,
        buffer: *mut u8,
        len: usize,
        ad: *const u8,
        ad_len: usize,
        tag: *mut u8,
    );
    fn imb_sha256_submit(message: *const u8, len: usize, digest: *mut u8);
    fn imb_sha256_finish();
}

/// Proof that the manager has been started.
pub struct IpsecMb(());

impl IpsecMb {
    fn gcm(&self, decrypt: bool, buffer: &mut [u8]) -> [u8; 16] {
        let (mut tag, len) = ([0; 16], buffer.len());
        // SAFETY: the manager is started, and each pointer covers its length.
        unsafe {
            imb_gcm(
                decrypt.into(),
                buffer.as_mut_ptr(),
                len,
                AD.as_ptr(),
                AD.len(),
                tag.as_mut_ptr(),
            );
        }
        tag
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

impl Sealer for IpsecMb {
    type Tag = [u8; 16];

    fn new() -> Self {
        imb_start();
        let (library, digests) = (Self(()), &mut [[0; 32]]);
        library.sha256_many([&mut [7; 100]], digests);
        assert_eq!(digests[0], Sha256::digest([7; 100]).0, "a refused job would seem fast");
        library
    }

    fn seal(&self, buffer: &mut [u8]) -> [u8; 16] {
        self.gcm(false, buffer)
    }

    fn open(&self, buffer: &mut [u8], tag: &[u8; 16]) -> bool {
        self.gcm(true, buffer) == *tag
    }
}
