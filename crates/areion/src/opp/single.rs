//! One message: the steps of the definition on a single lane, with its whole blocks in all lanes.

use super::checksum::Checksum;
use super::consecutive::{self, Absorb, Job, Progress};
use super::definition::Opp;
use super::mask::InIntegers;
use aead::inout::InOutBuf;
use aead_batch::__internal::{Direction, Steps};
use aes_round::__internal::{
    Backend, Bytes16, Kernel, Lanes, OneLane, Parallelism, read_block, write_short,
};
use aes_round::{array, unroll};
use perm_hash::__internal::Rounds;

/// Encrypts or decrypts with blocks of `N` bytes, or `W` words, and gives the tag.
pub(super) struct Pass<'a, 'i, 'o, R, const N: usize, const W: usize> {
    pub(super) direction: Direction,
    pub(super) backend: Backend,
    pub(super) rounds: R,
    pub(super) key: &'a Bytes16,
    pub(super) nonce: &'a Bytes16,
    pub(super) ad: &'a [u8],
    pub(super) buffer: &'a mut InOutBuf<'i, 'o, u8>,
}

impl<R: Rounds<W> + Default, const N: usize, const W: usize> Kernel for Pass<'_, '_, '_, R, N, W> {
    type Output = Bytes16;
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn items(&self) -> usize {
        self.buffer.len() / N
    }

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bytes16 {
        let (one, p) = (lanes.one(), self.rounds);
        let key = [one.splat(self.key), one.zero()];
        let mut opp = Opp::<_, R, InIntegers, W>::start(one, key, one.splat(self.nonce));

        // The associated data has a state of its own, so that its steps can go where they overlap best.
        let mut ad = opp;
        ad.start_associated_data();
        let (blocks, ad_rest) = self.ad.as_chunks::<N>();
        if !blocks.is_empty() {
            // A kernel of its own serves both directions, and most associated data is shorter.
            let absorb =
                Absorb::<_, N, W> { rounds: p, blocks: blocks.as_flattened(), l: &{ ad.d } };
            let (d, sum) = self.backend.run(absorb);
            (ad.d, ad.sum) = (d, array!(|i| one.splat(&sum[i])));
        }

        let whole = self.buffer.len() / N * N;
        let (buffer, mut rest) = self.buffer.reborrow().split_at(whole);
        let doubles = self.backend.tuning(L::COUNT).two_wide_units;
        let message = &mut Progress { d: opp.d, sum: Checksum::ZERO, doubles };
        if self.direction == Direction::Decrypt {
            consecutive::run::<L, true, N, W>(lanes, p, message, Job::Decrypt(buffer));
        } else {
            consecutive::run::<L, false, N, W>(lanes, p, message, Job::Encrypt(buffer));
        }
        if !ad_rest.is_empty() {
            ad.absorb_short(read(one, ad_rest), &[ad_rest.len()]);
        }
        (opp.d, opp.sum) = (message.d, message.sum.to_words(lanes));
        if !rest.is_empty() {
            let y = opp.crypt_short(self.direction, read(one, rest.get_in()), &[rest.len()]);
            unroll!(W / 2, |i| {
                let part = rest.get_out().get_mut(32 * i..).unwrap_or_default();
                write_short(&one.store2([y[2 * i], y[2 * i + 1]]), part);
            });
        }
        opp.end_message();
        opp.sum = ad.sum;
        one.store(opp.tag([&[]; 2])[0])
    }
}

/// Less than a block, with zeros after it.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn read<L: OneLane, const W: usize>(lanes: L, bytes: &[u8]) -> [L::Word; W] {
    array!(|i| lanes.splat(&read_block(bytes.get(16 * i..).unwrap_or_default())))
}
