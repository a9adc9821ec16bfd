//! What is raced against what.

mod aeads;
mod batches;
mod block_ciphers;
mod builds;
mod datagrams;
mod hashes;
mod jobs;
mod lattice;
mod long_messages;
mod papers;
mod shapes;
mod signatures;
mod tls;

use crate::Suite;

/// The suites that help a user choose, and the papers' tables.
pub fn published() -> Vec<Suite> {
    if aes_round::backend_name() == "soft" {
        return vec![aeads::portable()];
    }
    let mut suites = jobs::all();
    suites.extend([
        aeads::encryption(),
        aeads::decryption(),
        batches::aead(),
        batches::hash(),
        hashes::messages(),
        hashes::fixed_inputs(),
        signatures::signatures(),
        lattice::swifftx(),
        block_ciphers::table_3(),
        block_ciphers::rijndael(),
    ]);
    suites.extend(papers::all());
    suites
}

/// Those and the suites for tuning, as far as they make sense for the flags of this build.
pub fn all() -> Vec<Suite> {
    let mut suites = published();
    if aes_round::backend_name() != "soft" {
        suites.extend([
            jobs::short_files(),
            aeads::pieces(),
            datagrams::bursts(),
            datagrams::opp_with_two_buffers(),
            datagrams::streams(),
            datagrams::short_streams(),
            shapes::ragged(),
            shapes::distances(),
            tls::records(),
            tls::quic_packets(),
            signatures::verifying(),
            signatures::in_pieces(),
            builds::dispatch(),
        ]);
        suites.extend(long_messages::all().into_iter().chain(builds::native()));
    }
    suites
}
