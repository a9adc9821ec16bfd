//! SWIFFTX on each backend of this CPU.

use super::hashes::{SHA_256, enter};
use crate::bounds::CYCLE_PER_BYTE;
use crate::{Race, Suite, Target};
use swifftx::__internal::{Backend, WithBackend};
use swifftx::{Digest, Swifftx256};

pub fn swifftx() -> Suite {
    let race = |size| {
        let mut race = Race::of_size(size);
        for backend in Backend::available() {
            race.add(&format!("Swifftx256, {}", backend.name()), move |arena| {
                Swifftx256::new().with_backend(backend).chain_update(&arena[..size]).finalize()
            });
        }
        enter::<sha2::Sha256>(&mut race, SHA_256.1[0]);
        race.add_cycles(CYCLE_PER_BYTE, size as f64);
        race
    };
    let target = |ours, goals| Target { ours, against: SHA_256, goals };
    Suite {
        name: "SWIFFTX",
        races: [64, 1024, 16384].map(race).into(),
        targets: vec![
            target("Swifftx256, avx512", &[("64 B", 0.2, 0.2), ("16 KiB", 0.5, 0.5)]),
            target("Swifftx256, avx2", &[("64 B", 0.08, 0.08), ("16 KiB", 0.16, 0.16)]),
            target("Swifftx256, soft", &[("16 KiB", 0.016, 0.016)]),
        ],
        ..Suite::default()
    }
}
