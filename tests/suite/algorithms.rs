//! Every algorithm of the catalogue against its vectors and its model.

use harness::{Algorithm, Shape, catalogue, each};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

fn check_vectors(algorithms: Vec<Algorithm>) {
    for algorithm in algorithms {
        for (path, cases) in algorithm.vector_files() {
            println!("{}: {} cases", path.display(), cases.len());
            (algorithm.check)(&cases, &Shape::default());
        }
    }
}

fn check_model(algorithms: Vec<Algorithm>) {
    for algorithm in algorithms {
        for (path, cases) in algorithm.vector_files() {
            for case in cases {
                let mut modelled = case.clone();
                (algorithm.model)(&mut modelled);
                assert_eq!(modelled, case, "{}", path.display());
            }
        }
    }
}

fn check_random_inputs(algorithms: Vec<Algorithm>, largest_batch: usize) {
    let message = prop_oneof![8 => 0..100_usize, 3 => 0..600_usize, 1 => 0..2500_usize];
    let ad = prop_oneof![4 => 0..40_usize, 1 => 0..700_usize];
    let batch = prop_oneof![3 => 0..=largest_batch.min(9), 1 => 0..=largest_batch];
    let inputs = batch.prop_flat_map(move |n| vec((message.clone(), ad.clone(), any::<u64>()), n));
    let shape = (0..64_usize, vec(0..200_usize, 0..6), any::<u64>());
    let shape = shape.prop_map(|(offset, splits, seed)| Shape { offset, splits, seed });

    for algorithm in algorithms {
        let mut runner = TestRunner::new(crate::proptest_config(48));
        let result = runner.run(&(&inputs, &shape), |(inputs, shape)| {
            let case = |(message, ad, seed)| algorithm.random_case([message, ad], seed);
            (algorithm.check)(&inputs.into_iter().map(case).collect::<Vec<_>>(), &shape);
            Ok(())
        });
        result.unwrap_or_else(|error| panic!("{}: {error}", algorithm.name));
    }
}

macro_rules! test_crates {
    ($($name:ident: $largest_batch:literal),*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn every_backend_gives_every_vector() {
                check_vectors(catalogue::$name());
            }

            #[test]
            fn the_model_gives_every_vector() {
                check_model(catalogue::$name());
            }

            #[test]
            fn every_backend_agrees_with_the_model() {
                check_random_inputs(catalogue::$name(), $largest_batch);
            }
        }
    )*};
}

// The widest group has 32 lanes, and ragged batches are sorted 64 at a time. SWIFFTX has no batches.
test_crates!(aes_hashes: 50, areion: 80, haraka: 80, rocca: 80, simpira: 80, swifftx: 2);

/// The other tests and the tools find a type in the list, but a model and vectors only here.
#[test]
fn every_listed_type_is_in_the_catalogue() {
    fn name<T>() -> &'static str {
        std::any::type_name::<T>()
    }
    fn sized<T, const N: usize>() -> &'static str {
        name::<T>()
    }
    let listed = [
        &each!(permutation => sized())[..],
        &each!(fixed_hash => sized()),
        &each!(digest_many => name()),
        &each!(aes_hash => name()),
        &each!(swifftx => name()),
        &each!(rocca => name()),
        &each!(opp => name()),
        &each!(block_cipher => name()),
    ]
    .concat();
    let checkers: Vec<_> = catalogue::all().iter().map(|algorithm| algorithm.checker).collect();
    for name in &listed {
        let checks = |checker: &&str| checker.split(['<', ',', '>', ' ']).any(|part| part == *name);
        assert!(checkers.iter().any(checks), "{name} is not in the catalogue");
    }
}
