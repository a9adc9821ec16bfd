//! `PRF` and `F` on a pool of chains, one step for all of them at a time.
//!
//! The chains wait in memory between steps. Registers then hold only states of the permutation, and the
//! CPU overlaps each group of chains with the next. A step overwrites the value before it, so a pool whose
//! chains have reached public values holds no secret.

use crate::address::Address;
use crate::hashes::Hashes;
use aes_round::__internal::{
    BATCHES_PAY, Batch, Bytes16, Bytes32, Interleaved, Kernel, Lanes, Parallelism, Word, at_widest,
    load, read_block, short_mask, store, write_block, xor,
};
use aes_round::{apart, inline};
use core::{convert::identity, hint::black_box};
use perm_hash::__internal::davies_meyer;

/// The most chains in a pool: a multiple of every backend's widest group, with room for four keys of the
/// 128-bit sets, or two of any other.
pub(crate) const CAPACITY: usize = if BATCHES_PAY { 144 } else { 1 };

/// The most lanes in a group.
const MAX_LANES: usize = 16;

/// Chains, as the words that a register takes from each.
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(crate) struct Pool {
    /// What each chain adds to the address of a step.
    pub(crate) offsets: [Bytes16; CAPACITY],
    /// The first 16 bytes of each value, and the rest. Bytes past its end may be anything.
    halves: [[Bytes16; CAPACITY]; 2],
}

impl Pool {
    pub(crate) const EMPTY: Self = Self { offsets: [[0; 16]; _], halves: [[[0; 16]; _]; 2] };

    /// Sets the value of a chain.
    #[inline(always)]
    pub(crate) fn put(&mut self, chain: usize, node: &[u8]) {
        let (low, high) = node.split_first_chunk().expect("a node has at least 16 bytes");
        self.halves[0][chain] = *low;
        if !high.is_empty() {
            self.halves[1][chain] = read_block(high);
        }
    }

    /// Writes the value of a chain to `node`.
    #[inline(always)]
    pub(crate) fn get(&self, chain: usize, node: &mut [u8]) {
        let (low, high) = node.split_first_chunk_mut().expect("a node has at least 16 bytes");
        *low = self.halves[0][chain];
        if !high.is_empty() {
            write_block(&self.halves[1][chain], high);
        }
    }

    /// The values of the chains from `first` on, one in each lane.
    #[inline(always)]
    fn values<L: Lanes, const ONE_WORD: bool>(&self, lanes: L, first: usize) -> [L::Word; 2] {
        let high = if ONE_WORD { lanes.zero() } else { load(lanes, &self.halves[1][first..]) };
        [load(lanes, &self.halves[0][first..]), high]
    }

    /// Fills `nodes` with the values of the first chains, which have `n` bytes each.
    pub(crate) fn get_first(&self, n: usize, nodes: &mut [u8]) {
        if BATCHES_PAY && n == 16 {
            nodes.copy_from_slice(&self.halves[0].as_flattened()[..nodes.len()]);
        } else {
            self.get_each(n, nodes, |i| i);
        }
    }

    /// Fills `nodes` with the values of `n` bytes: node `i` with that of `chain(i)`.
    #[inline(never)]
    pub(crate) fn get_each(&self, n: usize, nodes: &mut [u8], chain: impl Fn(usize) -> usize) {
        let mut get_each =
            identity(inline!(|n: usize| for (i, node) in nodes.chunks_exact_mut(n).enumerate() {
                self.get(chain(i), node);
            }));
        // A length that the compiler knows saves branches for each node. A microcontroller saves the flash.
        match n {
            16 if BATCHES_PAY => get_each(16),
            24 if BATCHES_PAY => get_each(24),
            32 if BATCHES_PAY => get_each(32),
            _ => get_each(n),
        }
    }
}

/// One step of the first `count` chains of a pool.
pub(crate) struct Step<'a> {
    pub(crate) pool: &'a mut Pool,
    pub(crate) count: usize,
    pub(crate) address: Address,
    /// With the secret seed, padded with zeros, the step is `PRF` of that. Otherwise it is `F`.
    pub(crate) seed: Option<&'a Bytes32>,
}

pub(crate) fn run<const ONE_WORD: bool, const ROBUST: bool>(
    hashes: &Hashes<'_>,
    step: &mut Step<'_>,
) {
    hashes.backend().run(Steps::<ONE_WORD, ROBUST> { hashes, step, done: 0 });
}

/// With `ONE_WORD` nodes a fifth of the AES rounds are constant or unused, and drop out.
struct Steps<'a, 'p, const ONE_WORD: bool, const ROBUST: bool> {
    hashes: &'a Hashes<'a>,
    step: &'a mut Step<'p>,
    done: usize,
}

impl<const ONE_WORD: bool, const ROBUST: bool> Kernel for Steps<'_, '_, ONE_WORD, ROBUST> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        at_widest(lanes, &mut self);
        if const { L::TUNING.group_lanes(Self::WORDS) > L::COUNT } {
            apart!(self.on(Interleaved::<L, 2>(lanes), 0));
        }
    }
}

impl<const ONE_WORD: bool, const ROBUST: bool> Batch for Steps<'_, '_, ONE_WORD, ROBUST> {
    /// The state of the permutation.
    const WORDS: usize = 4;
    const MAX_LANES: usize = MAX_LANES;

    #[inline(always)]
    fn on<L: Lanes>(&mut self, lanes: L, next: usize) {
        let Step { ref mut pool, count, address, seed } = *self.step;
        let (hashes, pool, count) = (self.hashes, &mut **pool, count.min(CAPACITY));
        let (tree, address) = (lanes.splat(&hashes.tree), lanes.splat(&address.bytes()));
        let (haraka512, mask) =
            (hashes.haraka.haraka512(), lanes.splat2(&short_mask(hashes.parameters.n))[1]);
        // The last two registers have a narrower group, which follows.
        while self.done + 2 * next < count {
            let at = self.done;
            let address = address ^ load(lanes, &pool.offsets[at..]);
            let mut x = pool.values::<L, ONE_WORD>(lanes, at);
            if let Some(seed) = seed {
                x = lanes.splat2(seed);
            } else if const { ROBUST } {
                x = xor(x, davies_meyer(lanes, hashes.haraka.pi256(), [tree, address]));
            }
            let high = if ONE_WORD { lanes.zero() } else { x[1] & mask };
            let mut y = haraka512.hash::<L, ONE_WORD>(lanes, [tree, address, x[0], high]);
            if L::COUNT > 1 && count - at < L::COUNT {
                // The chains after the first `count` keep their values.
                const BUSY: &[[Bytes16; MAX_LANES]; 2] = &[[[0xff; 16]; _], [[0; 16]; _]];
                let busy = load(lanes, &BUSY.as_flattened()[MAX_LANES - (count - at)..]);
                // Loading them again saves the registers that would hold them through the rounds.
                let old = black_box(&*pool).values::<L, ONE_WORD>(lanes, at);
                y = [old[0].select(y[0], busy), old[1].select(y[1], busy)];
            }
            store(y[0], &mut pool.halves[0][at..][..L::COUNT]);
            if const { !ONE_WORD } {
                store(y[1], &mut pool.halves[1][at..][..L::COUNT]);
            }
            self.done += L::COUNT;
        }
    }
}
