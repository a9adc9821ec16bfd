//! The public calls, which take packets from an iterator a window at a time.

use crate::cipher::Sealed;
use crate::packet::{Direction, Packet, Status};
use crate::schedule::is_accepted;
use aead::{AeadInOut, Error, KeyInit};
use aes_round::__internal::{BATCHES_PAY, WINDOW};
use arrayvec::ArrayVec;
use core::fmt;
use core::iter::Fuse;

/// The packets that wait for a call. A microcontroller holds just one.
type Window<'a, C> = ArrayVec<Packet<'a, C>, { if BATCHES_PAY { WINDOW } else { 1 } }>;

/// An AEAD that can take many packets at once, in vector lanes. This trait is sealed.
///
/// The results are exactly those of single calls, for any mix of keys and lengths. Neither call
/// allocates, and both take time in proportion to the total size.
pub trait AeadBatch: Sealed + AeadInOut + KeyInit {
    /// Encrypts each packet in place and writes its tag. Unique nonces are the caller's duty.
    ///
    /// # Errors
    /// At the first packet that is too short, has been through a call before, or passes a limit.
    /// **Those before it are sealed, and must never be sealed again.** It and the later ones are
    /// untouched.
    #[inline]
    fn encrypt_batch<'a>(packets: impl IntoIterator<Item = Packet<'a, Self>>) -> Result<(), Refused>
    where
        Self: 'a,
    {
        let (mut window, mut outcome) = (Window::new(), Ok(()));
        for (index, packet) in packets.into_iter().enumerate() {
            if !is_accepted(&packet) {
                outcome = Err(Refused { index });
                break;
            }
            window.push(packet);
            if window.is_full() {
                Self::run_packets(Direction::Encrypt, &mut window);
                window.clear();
            }
        }
        Self::run_packets(Direction::Encrypt, &mut window);
        outcome
    }

    /// Decrypts each packet in place, and gives one result for each, in order.
    ///
    /// A result is the plaintext, or an error if the packet is forged or would be refused by
    /// [`encrypt_batch`](Self::encrypt_batch). The packet's bytes are then unchanged.
    ///
    /// The iterator is lazy, and may work up to 64 packets ahead. If it is dropped early, each
    /// packet is either unchanged or authentic plaintext.
    #[inline]
    #[must_use = "nothing is decrypted until the results are read"]
    fn decrypt_batch<'a>(
        packets: impl IntoIterator<Item = Packet<'a, Self>>,
    ) -> impl Iterator<Item = Result<&'a mut [u8], Error>>
    where
        Self: 'a,
    {
        let packets = packets.into_iter().fuse();
        Results { packets, window: Window::new(), next: 0, pending: 0, accepted: 0 }
    }
}

struct Results<'a, C: Sealed, I> {
    packets: Fuse<I>,
    /// The accepted packets among those that have been taken. Those from `next` on have no result yet.
    window: Window<'a, C>,
    next: usize,
    /// How many results are due, and a bit for each that says whether its packet is in the window.
    pending: usize,
    accepted: u64,
}

impl<'a, C: Sealed, I: Iterator<Item = Packet<'a, C>>> Iterator for Results<'a, C, I> {
    type Item = Result<&'a mut [u8], Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        const { assert!(WINDOW <= u64::BITS as usize) };
        if self.pending == 0 {
            self.window.clear();
            self.next = 0;
            for packet in self.packets.by_ref().take(self.window.capacity()) {
                if is_accepted(&packet) {
                    self.accepted |= 1 << self.pending;
                    self.window.push(packet);
                }
                self.pending += 1;
            }
            C::run_packets(Direction::Decrypt, &mut self.window);
        }
        self.pending = self.pending.checked_sub(1)?;
        let was_accepted = self.accepted & 1 == 1;
        self.accepted >>= 1;
        if !was_accepted {
            return Some(Err(Error));
        }
        let Packet(packet) = &mut self.window[self.next];
        self.next += 1;
        let plaintext = core::mem::take(&mut packet.buffer);
        Some(if packet.status == Status::Authentic { Ok(plaintext) } else { Err(Error) })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.packets.size_hint();
        (least.saturating_add(self.pending), most.and_then(|most| most.checked_add(self.pending)))
    }
}

/// [`AeadBatch::encrypt_batch`] has stopped at a packet that it cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    index: usize,
}

impl Refused {
    /// The position of that packet, which is also the number of packets that are sealed.
    pub fn index(&self) -> usize {
        self.index
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "packet {} is too short, too long or already used", self.index)
    }
}

impl core::error::Error for Refused {}
