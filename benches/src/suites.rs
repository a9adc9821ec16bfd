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

/// The suites that make sense for the flags of this build.
pub fn all() -> Vec<Suite> {
    if aes_round::backend_name() == "soft" {
        return vec![aeads::portable()];
    }
    let mut suites = jobs::all();
    suites.extend([
        aeads::encryption(),
        aeads::decryption(),
        aeads::pieces(),
        batches::aead(),
        datagrams::bursts(),
        datagrams::opp_with_two_buffers(),
        datagrams::streams(),
        datagrams::short_streams(),
        shapes::ragged(),
        shapes::distances(),
        tls::records(),
        tls::quic_packets(),
        batches::hash(),
        hashes::messages(),
        hashes::fixed_inputs(),
        hashes::few_inputs(),
        signatures::signatures(),
        signatures::verifying(),
        signatures::in_pieces(),
        lattice::swifftx(),
        block_ciphers::table_3(),
        block_ciphers::rijndael(),
    ]);
    suites.extend(long_messages::all());
    suites.extend(builds::native());
    suites.push(builds::dispatch());
    suites.extend(papers::all());
    suites
}
