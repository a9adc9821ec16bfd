//! The hardware's limits as entrants, so that they are timed in the same turns as the kernels.

use crate::Race;
use aes_round::__internal::{
    Backend, Interleaved, Kernel, Lanes, Parallelism, Word, Words, sub_shift,
};
use std::arch::asm;
use std::hint::black_box;
use std::time::Duration;

pub const ISSUE_LIMIT: &str = "AES issue limit";
pub const NARROW_LIMIT: &str = "issue limit of one lane";
pub const BOUND: &str = "bound";
pub const CYCLE_PER_BYTE: &str = "one cycle per byte";

const ROUNDS: usize = 2048;

/// Independent chains of [`ROUNDS`] rounds: twice `CHAINS` on the widest register, or `CHAINS` on a
/// single lane. With `XOR`, one follows each round.
struct Chains<const CHAINS: usize, const WIDE: bool, const XOR: bool = false>;

impl<const CHAINS: usize, const WIDE: bool, const XOR: bool> Kernel for Chains<CHAINS, WIDE, XOR> {
    type Output = ();
    const PARALLELISM: Parallelism = if WIDE { Parallelism::Items } else { Parallelism::None };

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        // Two sets, since no more than eight registers interleave. A single lane drops the second.
        let half = Interleaved::<L, CHAINS>(lanes);
        let key = lanes.splat(&black_box([1; 16]));
        let key = Words([key; CHAINS]);
        let mut x = half.gather(|lane| black_box([lane as u8; 16]));
        let mut y = half.gather(|lane| black_box([!lane as u8; 16]));
        for _ in 0..black_box(ROUNDS / 8) {
            for _ in 0..8 {
                (x, y) = (sub_shift([x])[0].mix_xor(key), sub_shift([y])[0].mix_xor(key));
                if XOR {
                    x = x.settle() ^ key;
                }
            }
        }
        if WIDE { x ^ y } else { x }.scatter(|_, block| _ = black_box(block));
    }
}

const ADDITIONS: usize = 64 * 256;

/// A chain of dependent additions, which takes one cycle each. Hardware counters may be missing.
fn additions() {
    let (mut sum, step) = (0_usize, black_box(1_usize));
    for _ in 0..ADDITIONS / 64 {
        // SAFETY: it only adds registers. An immediate operand would let some CPUs skip the wait.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!(".rept 64", "add {0}, {1}", ".endr", inout(reg) sum, in(reg) step);
            #[cfg(target_arch = "aarch64")]
            asm!(".rept 64", "add {0}, {0}, {1}", ".endr", inout(reg) sum, in(reg) step);
        }
    }
    black_box(sum);
}

/// The longest dependency chain of some work.
#[derive(Clone, Copy)]
pub struct Chain {
    /// AES rounds and carry-less products, at the latency of a round.
    pub rounds: f64,
    /// Other operations, at one cycle each. Changes of layout do not count.
    pub others: f64,
    /// How many of the rounds are followed by one of those. The value then moves between two units of
    /// the CPU and back, which may take longer than the two operations do.
    pub pairs: f64,
}

impl Race {
    /// Enters the time of `cycles` clock cycles.
    pub fn add_cycles(&mut self, name: &str, cycles: f64) {
        self.add_batch(name, ADDITIONS as f64 / cycles, |_| additions());
    }

    /// Enters the time that `rounds` dependent rounds take.
    pub fn add_latency(&mut self, name: &str, rounds: f64) {
        let backend = Backend::detect();
        self.add_batch(name, ROUNDS as f64 / rounds, move |_| backend.run(Chains::<1, false>));
    }

    /// Enters the time that so many `pairs` of a round and an XOR take, where each waits for the last.
    pub fn add_pairs(&mut self, name: &str, pairs: f64) {
        let backend = Backend::detect();
        self.add_batch(name, ROUNDS as f64 / pairs, move |_| backend.run(Chains::<1, false, true>));
    }

    /// Enters the time that the 128-bit instruction needs to issue `rounds` rounds.
    pub fn add_narrow_limit(&mut self, rounds: f64) {
        let backend = Backend::detect();
        self.add_batch(NARROW_LIMIT, (8 * ROUNDS) as f64 / rounds, move |_| {
            backend.run(Chains::<8, false>)
        });
    }

    /// Enters the time of `chain` on this CPU, as [`BOUND`].
    pub fn add_bound(&mut self, chain: Chain) {
        self.add_latency("its rounds", chain.rounds - chain.pairs);
        self.add_cycles("its other cycles", chain.others - chain.pairs);
        self.add_pairs("its paired cycles", chain.pairs);
        self.add_combination("its rounds", "its rounds", 1.0, "its other cycles");
        self.add_combination(BOUND, "its rounds", 1.0, "its paired cycles");
    }

    /// Enters the time that the widest AES instruction needs to issue `rounds` rounds.
    pub fn add_issue_limit(&mut self, rounds: usize) {
        let backend = Backend::detect();
        let blocks = 12 * ROUNDS * backend.tuning(usize::MAX).lanes;
        self.add_batch(ISSUE_LIMIT, blocks as f64 / rounds as f64, move |_| {
            backend.run(Chains::<6, true>)
        });
        // After a long job on narrow registers, Intel runs 512-bit ones slowly for a while.
        self.warm_up_last(Duration::from_millis(1));
    }
}
