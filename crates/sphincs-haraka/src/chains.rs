//! The chains of WOTS+, which sign the root of the tree below.

use crate::address::{Address, Kind, offset};
use crate::hashes::Hashes;
use crate::parameters::{MAX_LEN, MAX_N};
use crate::pool::{CAPACITY, Pool};
use aes_round::__internal::{BATCHES_PAY, Bytes32, Depth, clearing_stack};
use core::array::from_fn;

/// The last position in a chain.
pub(crate) const TOP: usize = 15;

/// The keys whose sponges share the lanes.
pub(crate) const KEYS: usize = if BATCHES_PAY { 8 } else { 1 };

/// The most chains of one key that the pool holds.
const SORTED: usize = if BATCHES_PAY { MAX_LEN } else { 1 };

/// The position in each chain that signs a message.
pub(crate) struct Digits([u8; MAX_LEN]);

impl Digits {
    /// The nibbles of `message`, then the three of its checksum.
    pub(crate) fn of(message: &[u8]) -> Self {
        let mut digits = [0; MAX_LEN];
        let (nibbles, rest) = digits.split_at_mut(2 * message.len());
        for (pair, byte) in nibbles.as_chunks_mut().0.iter_mut().zip(message) {
            *pair = [byte >> 4, byte & 15];
        }
        let checksum: u16 = nibbles.iter().map(|&nibble| 15 - u16::from(nibble)).sum();
        rest[..3].copy_from_slice(&[8, 4, 0].map(|shift| (checksum >> shift) as u8 & 15));
        Self(digits)
    }
}

/// The key that signs, and where its signature goes.
pub(crate) struct Signer<'a> {
    pub(crate) leaf: usize,
    pub(crate) digits: &'a Digits,
    pub(crate) values: &'a mut [u8],
}

/// Makes the one-time keys of a secret seed.
pub(crate) struct Generator<'a> {
    pool: &'a mut Pool,
    seed: &'a Bytes32,
    /// The pool holds so many keys, and so many chains of each: all, or on a microcontroller one.
    keys: usize,
    chains: usize,
    ends: [[u8; MAX_LEN * MAX_N]; KEYS],
}

impl<'a> Generator<'a> {
    /// Calls `work` with one for keys of `len` chains.
    #[inline(never)]
    pub(crate) fn with(
        pool: &'a mut Pool,
        seed: &'a Bytes32,
        len: usize,
        work: &mut dyn FnMut(&mut Self),
    ) {
        let (keys, chains) =
            if BATCHES_PAY { (1 << (CAPACITY / len).ilog2(), len) } else { (1, 1) };
        for (key, offsets) in pool.offsets.chunks_mut(chains).enumerate() {
            for (chain, place) in offsets.iter_mut().enumerate() {
                *place = offset([key, chain, 0]);
            }
        }
        let generator = &mut Self { pool, seed, keys, chains, ends: [[0; _]; _] };
        // The kernels spill secret values. Those of FORS lie no deeper, so they are cleared too.
        clearing_stack(Depth::Batch, || work(generator));
    }

    /// The last values of all the chains of the [`KEYS`] from leaf `first` on. If the `signer` is among those,
    /// its signature lies on the way.
    pub(crate) fn ends(
        &mut self,
        hashes: &Hashes<'_>,
        first: usize,
        signer: &mut Signer<'_>,
    ) -> &mut [u8] {
        let Self { ref mut pool, seed, keys, chains, ref mut ends } = *self;
        let (n, len, count) = (hashes.parameters.n, hashes.parameters.len(), keys * chains);
        let ends = &mut ends.as_flattened_mut()[..KEYS * len * n];
        let (mut leaf, mut start) = (first, 0);
        for ends in ends.chunks_mut(count * n) {
            // For each position, a bit for each chain whose value there is signed.
            let mut signed = [0; TOP + 1];
            if (leaf..leaf + keys).contains(&signer.leaf) && !signer.values.is_empty() {
                for (chain, &digit) in signer.digits.0[start..][..chains].iter().enumerate() {
                    signed[usize::from(digit) & TOP] |= 1_u128 << chain;
                }
            }
            for (position, mut signed) in signed.into_iter().enumerate() {
                match position.checked_sub(1) {
                    None => {
                        hashes.prf(pool, count, Address(Kind::WotsSecret, [leaf, start, 0]), seed)
                    }
                    Some(step) => hashes.f(pool, count, Address(Kind::Chain, [leaf, start, step])),
                }
                while signed != 0 {
                    let chain = signed.trailing_zeros() as usize;
                    pool.get(
                        (signer.leaf - leaf) * chains + chain,
                        &mut signer.values[(start + chain) * n..][..n],
                    );
                    signed &= signed - 1;
                }
            }
            pool.get_first(n, ends);
            (leaf, start) =
                if start + chains == len { (leaf + keys, 0) } else { (leaf, start + chains) };
        }
        ends
    }
}

/// Fills `ends` with the last values of the chains that have these `values` at their `digits`.
///
/// All chains end at the same step. So in the order of their digits, those at work are always the first few.
pub(crate) fn complete(
    hashes: &Hashes<'_>,
    pool: &mut Pool,
    leaf: usize,
    (digits, values): (&Digits, &[u8]),
    ends: &mut [u8],
) {
    let (n, len) = (hashes.parameters.n, hashes.parameters.len());
    for (first, digits) in (0..).step_by(CAPACITY).zip(digits.0[..len].chunks(CAPACITY)) {
        let (places, started) = sort::<SORTED>(digits);
        for (chain, &place) in (first..).zip(&places[..digits.len()]) {
            pool.offsets[usize::from(place)] = offset([0, chain, 0]);
            pool.put(place.into(), &values[chain * n..][..n]);
        }
        for step in 0..TOP {
            hashes.f(pool, started[step].into(), Address(Kind::Chain, [leaf, 0, step]));
        }
        pool.get_each(n, &mut ends[first * n..][..digits.len() * n], |i| places[i].into());
    }
}

/// The place of each chain in the order of their `digits`, and how many have each digit or a lower one.
#[inline(always)]
pub(crate) fn sort<const N: usize>(digits: &[u8]) -> ([u8; N], [u8; TOP + 1]) {
    if N == 1 {
        // This saves a microcontroller the flash for the rest.
        return ([0; N], from_fn(|digit| (usize::from(digits[0]) <= digit).into()));
    }
    let (mut places, mut counts) = ([0; N], [0_u8; TOP + 1]);
    for (place, &digit) in places.iter_mut().zip(digits) {
        *place = counts[usize::from(digit) & TOP];
        counts[usize::from(digit) & TOP] += 1;
    }
    let mut below = [0; TOP + 2];
    for digit in 0..=TOP {
        below[digit + 1] = below[digit] + counts[digit];
    }
    for (place, &digit) in places.iter_mut().zip(digits) {
        *place += below[usize::from(digit) & TOP];
    }
    (places, from_fn(|digit| below[digit + 1]))
}
