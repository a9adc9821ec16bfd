//! Stored formats. The vectors pin digests, ciphertexts, keys and signatures.

#[test]
fn serialized_states_are_pinned() {
    harness::formats::check_all();
}
