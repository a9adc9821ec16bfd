//! Randomness that a test chooses.

use rocca::aead::rand_core::{TryCryptoRng, TryRng, utils};

/// A generator that gives these bytes, and then fails.
#[derive(Debug)]
pub struct Replay<'a>(pub &'a [u8]);

impl TryRng for Replay<'_> {
    type Error = std::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(self.0.split_off(..bytes.len()).ok_or(std::fmt::Error)?);
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}
