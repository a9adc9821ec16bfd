//! A message that is in progress between calls.

use crate::key::{Private, Resumes};
use crate::saved::{Job, Saved};
use crate::state::Mode;
use aead::inout::InOutBuf;
use aes_round::__internal::{Bytes32, read_short, wipe, write_short};
use core::marker::PhantomData;

/// A saved state that takes pieces of any length.
///
/// The bytes of a partial block are encrypted immediately with `out`, and absorbed when the block is complete.
/// The struct is aligned because an encryptor moves it three times, and aligned moves are cheaper.
#[repr(C, align(16))]
pub(crate) struct Running<C> {
    out: Bytes32,
    partial: Bytes32,
    pub(crate) saved: Saved,
    filled: usize,
    cipher: PhantomData<fn() -> C>,
}

impl<C: Resumes> Running<C> {
    #[inline]
    pub(crate) fn start(cipher: &C, nonce: &[u8]) -> Self {
        let keyed = cipher.keyed(Private);
        let saved = Saved { words: [[0; 16]; 8], backend: keyed.backend };
        let mut running =
            Self { saved, out: [0; 32], partial: [0; 32], filled: 0, cipher: PhantomData };
        running.out = C::resume(&mut running.saved, &mut Job::Start { key: &keyed.key, nonce });
        running
    }

    pub(crate) fn absorb(&mut self, data: &[u8]) {
        let (head, rest) = data.split_at(self.missing().min(data.len()));
        let (whole, tail) = rest.split_at(rest.len() / 32 * 32);
        self.push(head);
        if !whole.is_empty() {
            self.out = C::resume(&mut self.saved, &mut Job::Absorb(whole));
        }
        self.push(tail);
    }

    pub(crate) fn crypt(&mut self, mode: Mode, buffer: InOutBuf<'_, '_, u8>) {
        let head_len = self.missing().min(buffer.len());
        let (head, rest) = buffer.split_at(head_len);
        let whole_len = rest.len() / 32 * 32;
        let (mut whole, tail) = rest.split_at(whole_len);
        self.crypt_bytes(mode, head);
        if !whole.is_empty() {
            self.out = C::resume(&mut self.saved, &mut Job::Crypt(mode, whole.reborrow()));
        }
        self.crypt_bytes(mode, tail);
    }

    /// Pads and absorbs the partial block, if there is one.
    pub(crate) fn flush(&mut self) {
        if self.filled > 0 {
            self.out = C::resume(&mut self.saved, &mut Job::Absorb(&self.partial[..self.filled]));
            self.filled = 0;
        }
    }

    fn crypt_bytes(&mut self, mode: Mode, bytes: InOutBuf<'_, '_, u8>) {
        for mut byte in bytes {
            let x = *byte.get_in();
            let y = x ^ self.out[self.filled];
            *byte.get_out() = y;
            self.push(&[mode.absorbed(x, y, 0)]);
        }
    }

    /// Adds bytes that fit the partial block.
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        write_short(&read_short(bytes), &mut self.partial[self.filled..][..bytes.len()]);
        self.filled += bytes.len();
        if self.filled == 32 {
            self.flush();
        }
    }

    /// Bytes to the next block boundary.
    fn missing(&self) -> usize {
        (32 - self.filled) % 32
    }
}

impl<C> Drop for Running<C> {
    fn drop(&mut self) {
        wipe(&mut self.out);
        wipe(&mut self.partial);
    }
}
