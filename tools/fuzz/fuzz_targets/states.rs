//! Any bytes as a serialized hasher: refused, or else unchanged by a round trip and safe to use.
#![no_main]

use areion::digest::common::hazmat::{SerializableState, SerializedState};
use areion::digest::{Digest, ExtendableOutput, Update};
use harness::each;

fn restore<H: SerializableState>(bytes: &[u8]) -> Option<H> {
    let state = SerializedState::<H>::from_fn(|i| *bytes.get(i).unwrap_or(&0));
    H::deserialize(&state).ok().inspect(|hasher| assert_eq!(hasher.serialize(), state))
}

fn digest<H: Digest + SerializableState + Clone>(state: &[u8], more: &[u8]) {
    if let Some(hasher) = restore::<H>(state) {
        let in_pieces = more.chunks(7).fold(hasher.clone(), H::chain_update);
        assert_eq!(in_pieces.finalize(), hasher.chain_update(more).finalize());
    }
}

fn xof(state: &[u8], more: &[u8]) {
    if let Some(hasher) = restore::<haraka::HarakaS>(state) {
        let (mut short, mut long) = ([0; 20], [0; 70]);
        more.chunks(7).fold(hasher.clone(), Update::chain).finalize_xof_into(&mut short);
        hasher.chain(more).finalize_xof_into(&mut long);
        assert_eq!(short, long[..20]);
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &[u8])| {
    let (choice, more, state) = input;
    let checks = [
        &each!(digest_many => digest)[..],
        &each!(aes_hash => digest),
        &each!(swifftx => digest),
        &[xof],
    ]
    .concat();
    checks[usize::from(choice) % checks.len()](state, &vec![more; more.into()]);
});
