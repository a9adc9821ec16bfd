//! Any algorithm, on every backend, against its reference model.
#![no_main]

use harness::{Algorithm, Shape, catalogue};
use std::sync::LazyLock;

static ALGORITHMS: LazyLock<Vec<Algorithm>> = LazyLock::new(catalogue::all);

libfuzzer_sys::fuzz_target!(|input: (u8, [u16; 2], u8, [u8; 4], u64, &[u8])| {
    let (choice, [message, ad], offset, splits, seed, bytes) = input;
    let algorithm = &ALGORITHMS[usize::from(choice) % ALGORITHMS.len()];
    let mut bytes = bytes.iter().copied().cycle();
    let lengths = [usize::from(message % 1200), usize::from(ad % 300)];
    let case = algorithm.case(lengths, |field| field.fill_with(|| bytes.next().unwrap_or(0)));
    let shape =
        Shape { offset: usize::from(offset % 64), splits: splits.map(usize::from).into(), seed };
    (algorithm.check)(&[case], &shape);
});
