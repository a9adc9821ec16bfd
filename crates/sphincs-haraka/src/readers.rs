//! Signing a message that is larger than memory.

use crate::parameters::ParameterSet;
use crate::scheme::{MessageHash, squeeze};
use crate::signature_bytes::Signature;
use crate::signing_key::SigningKey;
use ctutils::CtEq;
use digest::Update;
use haraka::HarakaS;
use std::io::{self, Read, Seek, SeekFrom, Write};

impl<P: ParameterSet> SigningKey<P> {
    /// Signs what `reader` has from its position to its end, in constant memory. The signature is
    /// the one that `sign` gives. The message is read twice.
    ///
    /// # Errors
    /// Those of the reader; and `InvalidData` if the second reading differs from the first.
    pub fn sign_reader(&self, reader: &mut (impl Read + Seek)) -> io::Result<Signature<P>> {
        let hashes = self.hash_reader(self.as_ref().scheme.pub_seed(), reader)?;
        Ok(self.sign_hashes(&hashes, &mut |_| {}))
    }

    /// [`sign_reader`](Self::sign_reader), with fresh randomness.
    ///
    /// # Errors
    /// The same, and a failure of `rng`.
    #[cfg(feature = "rand_core")]
    pub fn sign_reader_with_rng<R: signature::rand_core::TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        reader: &mut (impl Read + Seek),
    ) -> io::Result<Signature<P>> {
        let opt_rand = &mut [0; crate::parameters::MAX_N][..P::PARAMETERS.n];
        rng.try_fill_bytes(opt_rand)
            .map_err(|error| io::Error::other(std::format!("no randomness: {error}")))?;
        Ok(self.sign_hashes(&self.hash_reader(opt_rand, reader)?, &mut |_| {}))
    }

    /// The randomizer and the digest.
    #[inline(never)]
    fn hash_reader(
        &self,
        opt_rand: &[u8],
        reader: &mut (impl Read + Seek),
    ) -> io::Result<[MessageHash; 2]> {
        let start = reader.stream_position()?;
        let mut first = Tee([self.start_randomizer(opt_rand)]);
        io::copy(reader, &mut first)?;
        let r = squeeze(&mut first.0[0]);

        // A randomizer that belongs to other bytes would let the owner of the file choose which
        // one-time keys are revealed. So the second reading must give it again.
        reader.seek(SeekFrom::Start(start))?;
        let mut second = Tee([self.start_randomizer(opt_rand), self.start_digest(&r)]);
        io::copy(reader, &mut second)?;
        let [again, digest] = second.0.each_mut().map(squeeze);
        if again.ct_eq(&r).to_bool() {
            Ok([r, digest])
        } else {
            Err(io::Error::new(
                io::ErrorKind::InvalidData,
                "the message changed while it was signed",
            ))
        }
    }
}

/// Gives what is written to each sponge.
struct Tee<const N: usize>([HarakaS; N]);

impl<const N: usize> Write for Tee<N> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.iter_mut().for_each(|sponge| sponge.update(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
