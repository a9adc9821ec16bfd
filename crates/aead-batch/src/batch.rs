//! The public calls, which take packets from an iterator a window at a time.

use crate::packet::{Direction, Packet, Status};
use aead::array::ArraySize;
use aead::consts::U5;
use aead::{AeadCore, AeadInOut, Error, KeyInit};
use aes_round::__internal::{BATCHES_PAY, WINDOW};
use arrayvec::ArrayVec;
use core::fmt;
use core::iter::Fuse;
use core::mem::take;
use core::ops::Sub;

/// The packets that are collected for one call of the scheduler. A microcontroller holds just one.
type Window<'a, C> =
    ArrayVec<Packet<'a, <C as RunsPackets>::Runner>, { if BATCHES_PAY { WINDOW } else { 1 } }>;

/// The hidden half of [`AeadBatch`].
pub trait RunsPackets: AeadCore<NonceSize: Sub<U5, Output: ArraySize>> + Sized {
    /// The cipher whose kernels take the packets: this one, or one that differs only in a longer nonce.
    type Runner: AeadCore<TagSize = Self::TagSize> + 'static;
    /// The maximum length of associated data, in bytes. The limit on messages is longer than any slice.
    const AD_MAX: u64;

    /// That cipher, with this key.
    fn runner(&self) -> &Self::Runner;

    /// Calls [`schedule`](crate::schedule::schedule). It is not generic, so that each cipher decides
    /// where its kernels are compiled.
    fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self::Runner>]);
}

#[inline(always)]
fn is_accepted<C: RunsPackets>(direction: Direction, packet: &Packet<'_, C>) -> bool {
    packet.waits_for(direction) && packet.ad.len() as u64 <= C::AD_MAX
}

/// An AEAD that can take many packets at once, in vector lanes. This trait is sealed.
///
/// The results are exactly those of single calls, for any mix of keys and lengths. Neither call
/// allocates, and both take time in proportion to the total size.
///
#[cfg_attr(not(doctest), doc = include_str!("../doc/batch.md"))]
pub trait AeadBatch: RunsPackets + AeadInOut + KeyInit {
    /// Encrypts each packet and writes its tag. Unique nonces are the caller's duty.
    ///
    /// # Errors
    /// If any packet has a wrong length, was made for decryption, or exceeds a limit. Only that packet is
    /// affected: its output is zeroed, so that no plaintext is sent. **All the other packets are sealed**, so do
    /// not repeat the call.
    #[inline]
    fn encrypt_batch<'a>(packets: impl IntoIterator<Item = Packet<'a, Self>>) -> Result<(), Refused>
    where
        Self: 'a,
    {
        let mut window = Window::<Self>::new();
        let mut refused = None;
        for (index, packet) in packets.into_iter().enumerate() {
            if !is_accepted(Direction::Encrypt, &packet) {
                packet.output.fill(0);
                refused.get_or_insert(Refused { first: index, count: 0 }).count += 1;
                continue;
            }
            window.push(packet.for_runner());
            if window.is_full() {
                Self::run_packets(Direction::Encrypt, &mut window);
                window.clear();
            }
        }
        Self::run_packets(Direction::Encrypt, &mut window);
        refused.map_or(Ok(()), Err)
    }

    /// Decrypts each packet, and gives one result for each, in order.
    ///
    /// Each result is the plaintext or an error. The output buffer of a forgery holds its ciphertext. A packet
    /// with a wrong length or direction, or one that exceeds a limit, is left untouched.
    ///
    /// The iterator is lazy, and may work up to 64 packets ahead. If it is dropped early, each
    /// output is untouched, ciphertext or authentic plaintext.
    #[inline]
    #[must_use = "nothing is decrypted until the results are read"]
    fn decrypt_batch<'a>(
        packets: impl IntoIterator<Item = Packet<'a, Self>>,
    ) -> impl Iterator<Item = Result<&'a mut [u8], Error>>
    where
        Self: 'a,
    {
        let packets = packets.into_iter().fuse();
        Results::<Self, _> {
            packets,
            window: ArrayVec::new(),
            next: 0,
            taken: 0,
            pending: 0,
            accepted: 0,
        }
    }
}

struct Results<'a, C: RunsPackets, I> {
    packets: Fuse<I>,
    /// The accepted packets among those taken from the iterator. Those from `next` on have not been returned
    /// yet.
    window: Window<'a, C>,
    next: usize,
    /// How many packets have been taken and not yet decrypted. A panic in the iterator must not lose them.
    taken: usize,
    /// How many results are due.
    pending: usize,
    /// A bit for each of those packets or results, which says whether the packet is in the window.
    accepted: u64,
}

impl<'a, C: RunsPackets + 'a, I: Iterator<Item = Packet<'a, C>>> Iterator for Results<'a, C, I> {
    type Item = Result<&'a mut [u8], Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        const { assert!(WINDOW <= u64::BITS as usize) };
        if self.pending == 0 {
            if self.taken == 0 {
                self.window.clear();
                self.next = 0;
            }
            for packet in self.packets.by_ref().take(self.window.capacity() - self.taken) {
                if is_accepted(Direction::Decrypt, &packet) {
                    self.accepted |= 1 << self.taken;
                    self.window.push(packet.for_runner());
                }
                self.taken += 1;
            }
            C::run_packets(Direction::Decrypt, &mut self.window);
            self.pending = take(&mut self.taken);
        }
        self.pending = self.pending.checked_sub(1)?;
        let was_accepted = self.accepted & 1 == 1;
        self.accepted >>= 1;
        if !was_accepted {
            return Some(Err(Error));
        }
        let packet = &mut self.window[self.next];
        self.next += 1;
        Some(if let Status::Done = packet.status {
            Ok(take(&mut packet.output))
        } else {
            Err(Error)
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), held) = (self.packets.size_hint(), self.taken + self.pending);
        (least.saturating_add(held), most.and_then(|most| most.checked_add(held)))
    }
}

/// [`AeadBatch::encrypt_batch`] has refused some packets, and has sealed all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused {
    first: usize,
    count: usize,
}

impl Refused {
    /// The position of the first packet that was refused.
    pub fn first(&self) -> usize {
        self.first
    }

    /// How many packets were refused.
    pub fn count(&self) -> usize {
        self.count
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, count } = self;
        write!(f, "packet {first} has a wrong length or direction ({count} refused in all)")
    }
}

impl core::error::Error for Refused {}

impl From<Refused> for Error {
    fn from(_: Refused) -> Self {
        Self
    }
}
