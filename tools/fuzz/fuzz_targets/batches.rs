//! Ragged batches, in one buffer and in two, with forgeries, against the libraries' own single calls.
#![no_main]

use aes_round::__internal::WithBackend;
use areion::DigestMany;
use areion::digest::{FixedOutputReset, block_api::EagerHash, common::hazmat::SerializableState};
use harness::{Case, Shape, contracts, each};
use rocca::AeadBatch;

fn seal<A: AeadBatch>(cases: &mut [Case]) {
    for case in cases {
        case.set("nonce", &case["key"].to_vec()[..size_of::<rocca::aead::Nonce<A>>()]);
        case.set("key", &case["key"].to_vec()[32 - A::key_size()..]);
        let mut buffer = case["plaintext"].to_vec();
        let tag = A::new(&case.array("key")).encrypt_inout_detached(
            &case.array("nonce"),
            &case["ad"],
            buffer[..].as_mut().into(),
        );
        case.set("tag", tag.unwrap().to_vec());
        case.set("ciphertext", buffer);
    }
}

fn datagrams<A: AeadBatch + WithBackend>(mut cases: Vec<Case>, shape: &Shape) {
    seal::<A>(&mut cases);
    for backend in harness::backends() {
        contracts::datagrams::<A>(backend, &cases, shape);
        contracts::mixed_batches::<A>(backend, &cases, shape);
    }
}

fn messages<H: DigestMany + EagerHash + FixedOutputReset + SerializableState>(
    mut cases: Vec<Case>,
    shape: &Shape,
) {
    for case in &mut cases {
        case.set("input", case["plaintext"].to_vec());
        case.set("output", H::digest(&case["input"]).0);
    }
    contracts::digest_many::<H>(&cases, shape);
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, u64, &[u8])| {
    let (choice, count, seed, bytes) = input;
    let shape = &Shape { seed, splits: vec![], ..Shape::default() };
    let mut rng = shape.rng();
    let case = |&[message, scale, ad]: &[u8; 3]| {
        let mut case = Case::default();
        for (field, len) in [
            ("key", 32),
            ("plaintext", usize::from(message) << (scale % 4) >> 1),
            ("ad", usize::from(ad % 80)),
        ] {
            case.set(field, (0..len).map(|_| rng.u8(..)).collect::<Vec<_>>());
        }
        case
    };
    let cases = bytes.as_chunks().0.iter().take(usize::from(count % 70)).map(case).collect();
    let checks =
        [&each!(opp => datagrams)[..], &each!(rocca => datagrams), &each!(digest_many => messages)]
            .concat();
    checks[usize::from(choice) % checks.len()](cases, shape);
});
