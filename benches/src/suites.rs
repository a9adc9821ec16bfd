//! What is raced against what.

mod aeads;
mod hashes;
mod lattice;
mod peers;
mod signatures;

use crate::Suite;

/// The suites that make sense for the flags of this build.
pub fn all() -> Vec<Suite> {
    if aes_round::backend_name() == "soft" {
        return vec![aeads::portable()];
    }
    vec![aeads::encryption(), aeads::decryption(), hashes::messages(), hashes::fixed_inputs(), signatures::signatures(), lattice::swifftx()]
}
