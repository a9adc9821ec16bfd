//! The hashes that are built on permutations.

use crate::bounds::ISSUE_LIMIT;
use crate::rivals::{self, Hash, SHA_256};
use crate::{Race, Suite, Target};
use areion::{Areion256Dm, Areion512Dm, Areion512Md, Digest, FixedHash};

pub const SIZES: [usize; 5] = [64, 256, 1024, 4096, 16384];

pub fn enter<H: Digest>(race: &mut Race, name: &str) {
    let len = race.bytes;
    race.add(name, move |arena| H::digest(&arena[..len]));
}

pub fn enter_rivals(race: &mut Race, hashes: impl IntoIterator<Item = (&'static str, Hash)>) {
    let len = race.bytes;
    for (name, hash) in hashes {
        race.add(name, move |arena| hash(&arena[..len]));
    }
}

pub fn messages() -> Suite {
    let race = |size| {
        let mut race = Race::of_size(size);
        enter::<Areion512Md>(&mut race, "Areion512Md");
        enter::<simpira::Simpira512Md>(&mut race, "Simpira512Md");
        enter::<haraka::Haraka512Md>(&mut race, "Haraka512Md");
        enter_rivals(&mut race, rivals::sha_256s());
        enter_rivals(&mut race, [("blake3", rivals::blake3())]);
        race
    };
    Suite {
        name: "Hashing",
        races: SIZES.map(race).into(),
        targets: vec![
            Target { ours: "Areion512Md", against: SHA_256 },
            Target { ours: "Areion512Md", against: rivals::BLAKE3 },
        ],
    }
}

fn fixed_input<H: FixedHash<N>, const N: usize>(name: &str, aes_rounds: usize) -> Race {
    let mut race = Race::new(name, N);
    race.add("hash", |arena| H::hash(arena.first_chunk().unwrap()));
    race.add_batch("hash_many of 256", 256.0, |arena| {
        let (inputs, outputs) = arena.split_at_mut(256 * N);
        H::hash_many(inputs.as_chunks().0, &mut outputs.as_chunks_mut().0[..256]).unwrap();
    });
    race.add_batch("a loop of 256", 256.0, |arena| {
        let (inputs, outputs) = arena.split_at_mut(256 * N);
        for (input, output) in inputs.as_chunks().0.iter().zip(outputs.as_chunks_mut().0) {
            *output = H::hash(input);
        }
    });
    race.add_issue_limit(aes_rounds);
    let (sha_256, blake3) = (rivals::sha_256s()[0], (rivals::BLAKE3.0, rivals::blake3()));
    enter_rivals(&mut race, [sha_256, blake3]);
    if N == 64 {
        enter_tree_nodes(&mut race);
    }
    race
}

const BLAKE3: &str = "blake3, 256 parent nodes";

/// The rivals' batches of tree nodes. BLAKE3 exports its own only for benchmarks.
fn enter_tree_nodes(race: &mut Race) {
    const PARENT: u8 = 4;
    let hashtree = rivals::hashtree();
    race.add_batch(rivals::HASHTREE, 256.0, move |arena| {
        let (inputs, outputs) = arena.split_at_mut(256 * 64);
        hashtree(inputs, &mut outputs[..256 * 32]);
    });
    let platform = blake3::platform::Platform::detect();
    race.add_batch(BLAKE3, 256.0, move |arena| {
        let (inputs, outputs) = arena.split_at_mut(256 * 64);
        let nodes: [&[u8; 64]; 256] = std::array::from_fn(|i| &inputs.as_chunks().0[i]);
        platform.hash_many(&nodes, &[0; 8], 0, blake3::IncrementCounter::No, PARENT, 0, 0, outputs);
    });
}

pub fn fixed_inputs() -> Suite {
    Suite {
        name: "Fixed-input hashes",
        races: vec![
            fixed_input::<Areion256Dm, 32>("Areion256Dm", 30),
            fixed_input::<Areion512Dm, 64>("Areion512Dm", 75),
            fixed_input::<haraka::Haraka256, 32>("Haraka256", 20),
            fixed_input::<haraka::Haraka512, 64>("Haraka512", 40),
            fixed_input::<haraka::Haraka512R6, 64>("Haraka512R6", 48),
            fixed_input::<simpira::Simpira256Dm, 32>("Simpira256Dm", 30),
            fixed_input::<simpira::Simpira512Dm, 64>("Simpira512Dm", 60),
        ],
        targets: vec![
            Target { ours: "hash_many of 256", against: ("the issue limit", &[ISSUE_LIMIT]) },
            Target { ours: "a loop of 256", against: ("the issue limit", &[ISSUE_LIMIT]) },
            Target { ours: "hash_many of 256", against: ("blake3", &[BLAKE3, "blake3"]) },
            Target { ours: "hash_many of 256", against: SHA_256 },
            Target {
                ours: "hash",
                against: ("single calls of either", &["blake3", "sha2 SHA-256"]),
            },
        ],
    }
}
