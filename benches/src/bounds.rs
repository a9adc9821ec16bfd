//! The hardware's limits as entrants, so that they are timed in the same turns as the kernels.

use crate::Race;
use aes_round::__internal::{Backend, Interleaved, Kernel, Lanes, Word, sub_shift};
use aes_round::unroll;
use std::arch::asm;
use std::hint::black_box;

pub const ISSUE_LIMIT: &str = "AES issue limit";

pub const BOUND: &str = "bound";
pub const CYCLE_PER_BYTE: &str = "one cycle per byte";

const TURNS: usize = 256;

/// `CHAINS` independent chains of `8 * TURNS` rounds on the widest register. Returns its lanes.
struct Rounds<const CHAINS: usize>;

impl<const CHAINS: usize> Kernel for Rounds<CHAINS> {
    type Output = usize;
    const WIDE: bool = true;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let chains = Interleaved::<L, CHAINS>(lanes);
        let key = chains.splat(&black_box([1; 16]));
        let mut x = chains.gather(|lane| black_box([lane as u8; 16]));
        for _ in 0..black_box(TURNS) {
            unroll!(lanes, 8, |_| x = sub_shift([x])[0].mix_xor(key));
        }
        x.scatter(|_, block| _ = black_box(block));
        L::COUNT
    }
}

const ADDITIONS: usize = 64 * TURNS;

/// A chain of dependent additions, which takes one cycle each. Hardware counters may be missing.
fn additions() {
    let (mut sum, step) = (0_usize, black_box(1_usize));
    for _ in 0..TURNS {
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

impl Race {
    /// Enters the time of `cycles` clock cycles.
    pub fn add_cycles(&mut self, name: &str, cycles: f64) {
        self.add_batch(name, ADDITIONS as f64 / cycles, |_| additions());
    }

    /// Enters the time that the widest AES instruction needs to issue `rounds` rounds.
    pub fn add_issue_limit(&mut self, rounds: usize) {
        let backend = Backend::detect();
        let blocks = 12 * 8 * TURNS * backend.run(Rounds::<12>);
        self.add_batch(ISSUE_LIMIT, blocks as f64 / rounds as f64, move |_| {
            backend.run(Rounds::<12>)
        });
    }
}
