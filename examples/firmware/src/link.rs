//! One direction of a radio link. Its frames are short, so it uses `Areion256Opp`: the tag has 16
//! bytes where that of Rocca-S has 32, and **no tag may be truncated**.

use areion::aead::{Nonce, Tag};
use areion::{AeadInOut, Areion256Opp, KeyInit};

#[derive(Clone)]
pub struct Frame<const N: usize> {
    counter: u32,
    pub payload: [u8; N],
    tag: Tag<Areion256Opp>,
}

pub struct Link {
    cipher: Areion256Opp,
    /// The counter of the next frame.
    next: u32,
}

impl Link {
    /// `next` is the last count that was saved under this key, or 0 for a new key.
    pub fn resume(key: &[u8; 16], next: u32) -> Self {
        Self { cipher: Areion256Opp::new(key.into()), next }
    }

    /// `save` must put the count where it survives a reset, so that no nonce repeats. Gives nothing if
    /// that fails, or once the counter is used up.
    pub fn seal<const N: usize>(
        &mut self,
        mut payload: [u8; N],
        save: impl FnOnce(u32) -> bool,
    ) -> Option<Frame<N>> {
        let counter = self.next;
        self.next = counter.checked_add(1).filter(|&next| save(next))?;
        let tag = self
            .cipher
            .encrypt_inout_detached(&nonce(counter), b"", payload.as_mut_slice().into())
            .ok()?;
        Some(Frame { counter, payload, tag })
    }

    /// Gives nothing for a forged or replayed frame.
    pub fn open<const N: usize>(&mut self, frame: Frame<N>) -> Option<[u8; N]> {
        let Frame { counter, mut payload, tag } = frame;
        let next = counter.checked_add(1).filter(|&next| next > self.next)?;
        self.cipher
            .decrypt_inout_detached(&nonce(counter), b"", payload.as_mut_slice().into(), &tag)
            .ok()?;
        self.next = next;
        Some(payload)
    }
}

fn nonce(counter: u32) -> Nonce<Areion256Opp> {
    u128::from(counter).to_be_bytes().into()
}
