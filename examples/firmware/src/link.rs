//! A radio link between a device and its gateway, under one key. Its frames are short, so it uses
//! `Areion256Opp`: the tag has 16 bytes where that of Rocca-S has 32, and **no tag may be truncated**.
//!
//! Each side keeps two counters where they survive a reset. Without that of its sender a nonce would
//! repeat, and without that of its receiver an old frame would be taken again.

use areion::aead::{Nonce, Tag};
use areion::{AeadInOut, Areion256Opp, KeyInit};

#[derive(Clone)]
pub struct Frame<const N: usize> {
    counter: u32,
    pub payload: [u8; N],
    tag: Tag<Areion256Opp>,
}

/// Which end of the link a program is. The two must differ.
#[derive(Clone, Copy)]
pub enum Side {
    Device,
    Gateway,
}

/// The counts that were saved last, which are 0 for a new key.
#[derive(Clone, Copy, Default)]
pub struct Saved {
    pub sent: u32,
    pub received: u32,
}

/// Call it once after each reset.
pub fn resume(key: &[u8; 16], side: Side, saved: Saved) -> (Sender, Receiver) {
    let peer = match side {
        Side::Device => Side::Gateway,
        Side::Gateway => Side::Device,
    };
    let direction = |from, next| Direction { cipher: Areion256Opp::new(key.into()), from, next };
    (Sender(direction(side, saved.sent)), Receiver(direction(peer, saved.received)))
}

pub struct Sender(Direction);

impl Sender {
    /// `save` must store its argument as [`Saved::sent`], and say whether it did. Gives nothing if that
    /// fails, or once the counter is used up.
    pub fn seal<const N: usize>(
        &mut self,
        mut payload: [u8; N],
        save: impl FnOnce(u32) -> bool,
    ) -> Option<Frame<N>> {
        let (counter, buffer) = (self.0.next, payload.as_mut_slice().into());
        self.0.pass(counter, save)?;
        let tag = self.0.cipher.encrypt_inout_detached(&self.0.nonce(counter), b"", buffer).ok()?;
        Some(Frame { counter, payload, tag })
    }
}

pub struct Receiver(Direction);

impl Receiver {
    /// `save` must store its argument as [`Saved::received`], and say whether it did. Gives nothing if that
    /// fails, or for a frame that is forged, replayed or this side's own.
    pub fn open<const N: usize>(
        &mut self,
        Frame { counter, mut payload, tag }: Frame<N>,
        save: impl FnOnce(u32) -> bool,
    ) -> Option<[u8; N]> {
        let buffer = payload.as_mut_slice().into();
        self.0.cipher.decrypt_inout_detached(&self.0.nonce(counter), b"", buffer, &tag).ok()?;
        self.0.pass(counter, save)?;
        Some(payload)
    }
}

struct Direction {
    cipher: Areion256Opp,
    from: Side,
    /// The lowest counter that has not been used.
    next: u32,
}

impl Direction {
    /// Uses `counter` up, unless that has been done or cannot be saved.
    fn pass(&mut self, counter: u32, save: impl FnOnce(u32) -> bool) -> Option<()> {
        self.next = counter.checked_add(1).filter(|&next| next > self.next && save(next))?;
        Some(())
    }

    /// The sending side is a part of it, so the two directions share no nonce.
    fn nonce(&self, counter: u32) -> Nonce<Areion256Opp> {
        ((self.from as u128) << 32 | u128::from(counter)).to_be_bytes().into()
    }
}
