//! What OPP gives to the batches of `aead-batch`.
//!
//! A short packet is mostly three calls of the permutation that wait for each other. With one packet
//! in each lane, those of many packets run together.

use super::definition::Opp;
use super::mask::InWord;
use aead_batch::__internal::{Costs, Lockstep};
use aes_round::__internal::{Backend, Bytes32, Lanes};
use perm_hash::__internal::Rounds;

/// One of the OPP types.
pub(super) trait OppType {
    fn key_and_backend(&self) -> (Bytes32, Backend);
}

pub(super) struct OppSteps<P>(P);

impl<C: OppType, P: Rounds<W> + Default, const W: usize> Lockstep<C, W> for OppSteps<P> {
    type State<L: Lanes> = Opp<L, P, InWord<L>, W>;
    const COSTS: Costs = Costs {
        // A state and a word of its round. Masks and sums wait in memory.
        live_words: W + 1,
        fixed: 256,
        saved: 160,
        is_serial: false,
    };

    #[inline(always)]
    fn key_and_backend(cipher: &C) -> (Bytes32, Backend) {
        cipher.key_and_backend()
    }
}
