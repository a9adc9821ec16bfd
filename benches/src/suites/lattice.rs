//! SWIFFTX on each backend of this CPU.

use super::hashes::enter_rivals;
use crate::bounds::{BOUND, CYCLE_PER_BYTE};
use crate::rivals::{self, SHA_256};
use crate::{Race, Suite, Target};
use swifftx::__internal::{Backend, WithBackend};
use swifftx::{Digest, Swifftx256};

/// The vector operations of a compression with AVX2: 32 transforms of 59, 32 products with a key
/// of 24 and their sums across lanes of 21, and 7 S-boxes of 64.
const AVX2_OPERATIONS: usize = 32 * 59 + 32 * (24 + 21) + 7 * 64;

pub fn swifftx() -> Suite {
    let race = |size| {
        let mut race = Race::of_size(size);
        for backend in Backend::available() {
            race.add(&format!("Swifftx256, {}", backend.name()), move |arena| {
                Swifftx256::new().with_backend(backend).chain_update(&arena[..size]).finalize()
            });
        }
        enter_rivals(&mut race, rivals::sha_256s());
        race.add_cycles(CYCLE_PER_BYTE, size as f64);
        if size == 16384 && Backend::available().any(|backend| backend.name() == "avx2") {
            race.add_cycles(BOUND, (size.div_ceil(175) * AVX2_OPERATIONS / 4) as f64);
        }
        race
    };
    let target = |ours| Target { ours, against: SHA_256 };
    Suite {
        name: "SWIFFTX",
        races: [64, 1024, 16384].map(race).into(),
        targets: vec![
            target("Swifftx256, avx512"),
            target("Swifftx256, avx2"),
            target("Swifftx256, soft"),
            Target { ours: "Swifftx256, avx2", against: ("the bound", &[BOUND]) },
        ],
    }
}
