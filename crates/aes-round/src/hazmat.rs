//! Single AES rounds, in constant time on every backend.
//!
//! **Hazardous:** a round is not a cipher and protects nothing by itself. Each call also pays for
//! the choice of a backend, so these suit experiments and tests rather than inner loops.
//!
//! ```
//! // Round 1 of the example in FIPS 197, appendix B.
//! let mut block = 0x193de3bea0f4e22b9ac68d2ae9f84808_u128.to_be_bytes();
//! let key = 0xa0fafe1788542cb123a339392a6c7605_u128.to_be_bytes();
//! aes_round::hazmat::cipher_round(&mut block, &key);
//! assert_eq!(u128::from_be_bytes(block), 0xa49c7ff2689f352b6b5bea43026a5049);
//! ```

use crate::bytes::Bytes16;
use crate::dispatch::Backend;
use crate::kernel::Kernel;
use crate::lanes::{Lanes, OneLane};
use crate::round::{inv_sub_shift, sub_shift};
use crate::word::Word;

/// SubBytes, ShiftRows, MixColumns and AddRoundKey: x86's `AESENC`.
pub fn cipher_round(block: &mut [u8; 16], round_key: &[u8; 16]) {
    apply(Step::Round, block, round_key);
}

/// SubBytes, ShiftRows and AddRoundKey: x86's `AESENCLAST`.
pub fn cipher_last_round(block: &mut [u8; 16], round_key: &[u8; 16]) {
    apply(Step::LastRound, block, round_key);
}

/// InvShiftRows, InvSubBytes, InvMixColumns and AddRoundKey: x86's `AESDEC`.
pub fn equiv_inv_cipher_round(block: &mut [u8; 16], round_key: &[u8; 16]) {
    apply(Step::InvRound, block, round_key);
}

/// InvShiftRows, InvSubBytes and AddRoundKey: x86's `AESDECLAST`.
pub fn inv_cipher_last_round(block: &mut [u8; 16], round_key: &[u8; 16]) {
    apply(Step::InvLastRound, block, round_key);
}

/// MixColumns alone.
pub fn mix_columns(block: &mut [u8; 16]) {
    apply(Step::InvLastRound, block, &[0; 16]);
    apply(Step::Round, block, &[0; 16]);
}

/// InvMixColumns alone: x86's `AESIMC`.
pub fn inv_mix_columns(block: &mut [u8; 16]) {
    apply(Step::InvMix, block, &[0; 16]);
}

fn apply(step: Step, block: &mut Bytes16, key: &Bytes16) {
    *block = Backend::detect().run(Single { step, block, key });
}

enum Step {
    Round,
    LastRound,
    InvRound,
    InvLastRound,
    InvMix,
}

struct Single<'a> {
    step: Step,
    block: &'a Bytes16,
    key: &'a Bytes16,
}

impl Kernel for Single<'_> {
    type Output = Bytes16;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bytes16 {
        let lanes = lanes.one();
        let (x, key) = (lanes.splat(self.block), lanes.splat(self.key));
        lanes.store(match self.step {
            Step::Round => sub_shift([x])[0].mix_xor(key),
            Step::LastRound => sub_shift([x])[0].xor(key),
            Step::InvRound => inv_sub_shift([x])[0].mix_xor(key),
            Step::InvLastRound => inv_sub_shift([x])[0].xor(key),
            Step::InvMix => x.inv_mix(),
        })
    }
}
