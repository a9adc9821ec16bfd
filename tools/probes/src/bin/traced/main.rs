//! The program that `tools/traces` watches. Each call that it marks becomes one trace.
//!
//! - `traced secrets AES SWIFFTX` runs the short calls on those backends, with three sets of secrets.
//! - `traced branch ..` and `traced index ..` do the same with a call that leaks.
//! - `traced costs CASE..` runs each case on 6144 bytes.

mod costs;
mod heap;
#[cfg_attr(target_arch = "x86_64", path = "stepping.rs")]
mod marks;

use aes_round::__internal::Backend;
use probes::{Probe, SECRET_BYTES};
use std::hint::black_box;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (mode, names) = arguments.split_first().expect("a mode");
    // The first CPU check is longer than the later ones, so it must not be in a trace.
    black_box((aes_round::backend_name(), swifftx::backend_name()));
    // `sha2` has a CPU check of its own, which runs when a file's key is first derived.
    _ = black_box(rocca::file::FileKey::from_bytes(&[0; 32]).opener(b"", &[0; 56], 88));
    if mode == "costs" {
        return names.iter().for_each(|case| costs::run(case));
    }

    let backend = Backend::available().find(|backend| backend.name() == names[0]);
    let lattice =
        swifftx::__internal::Backend::available().find(|backend| backend.name() == names[1]);
    let (backend, lattice) = backend.zip(lattice).expect("backends that this CPU has");
    let mut secrets = [0; SECRET_BYTES];
    // Zeros set off shortcuts that random bytes would miss.
    for seed in 0..3 {
        if seed > 0 {
            fastrand::Rng::with_seed(seed).fill(&mut secrets);
        }
        let probe = Probe { backend, lattice, secrets: black_box(&secrets) };
        let call = || if mode == "secrets" { probe.short_calls() } else { probe.leak(mode) };
        // SAFETY: the calls drop all that they make.
        marks::traced(&mut || unsafe { heap::rewinding(call) });
    }
}
