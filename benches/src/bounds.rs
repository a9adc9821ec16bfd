//! The hardware's limits as entrants, so that they are timed in the same turns as the kernels.

use crate::Race;
use aes_round::__internal::{Backend, Interleaved, Kernel, Lanes, Word, sub_shift};
use aes_round::unroll;
use std::hint::black_box;

pub const ISSUE_LIMIT: &str = "AES issue limit";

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

impl Race {
    /// Enters the time that the widest AES instruction needs to issue `rounds` rounds.
    pub fn add_issue_limit(&mut self, rounds: usize) {
        let backend = Backend::detect();
        let blocks = 12 * 8 * TURNS * backend.run(Rounds::<12>);
        self.add_batch(ISSUE_LIMIT, blocks as f64 / rounds as f64, move |_| {
            backend.run(Rounds::<12>)
        });
    }
}
