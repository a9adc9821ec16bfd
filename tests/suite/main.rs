//! The tests across crates, as one program so that an emulator boots once.

mod aead_contract;
mod algorithms;
mod backends;
mod batches;
mod block_ciphers;
mod ecosystem;
mod files;
mod formats;
mod huge;
mod keyed_batches;
mod large_batches;
mod packed_forms;
mod rounds;
#[cfg(unix)]
mod secrets;
mod signature_traits;
mod signatures;
mod sphincs256;
mod spot_values;
mod streams;
mod swifft;

use proptest::test_runner::{Config, RngSeed};

/// Seeded and quick. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more, or for others.
fn proptest_config(cases: u32) -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}
