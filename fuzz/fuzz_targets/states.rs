//! Any bytes as a serialized hasher: refused, or else unchanged by a round trip and safe to use.
#![no_main]

use areion::digest::common::hazmat::{SerializableState, SerializedState};
use areion::digest::{Digest, ExtendableOutput, Update};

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
    // One hasher for each layout and each way to finish.
    let checks = [
        digest::<areion::Areion512Md>,
        digest::<areion::Areion512MdLen32>,
        digest::<aes_hashes::Hirose>,
        digest::<aes_hashes::KnudsenPreneel>,
        digest::<aes_hashes::LaneStar>,
        digest::<aes_hashes::LuffaStar>,
        digest::<swifftx::Swifftx224>,
        digest::<swifftx::Swifftx512>,
        xof,
    ];
    checks[usize::from(choice) % checks.len()](state, &vec![more; more.into()]);
});
