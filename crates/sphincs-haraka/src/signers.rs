//! The signing traits, for a message in memory.

use crate::parameters::ParameterSet;
use crate::signature_bytes::Signature;
use crate::signing_key::{SigningKey, sign_publishing};
use signature::{Error, MultipartSigner, Signer};

// These also override the methods that cannot fail: the defaults hold a second signature on the stack.

impl<P: ParameterSet> Signer<Signature<P>> for SigningKey<P> {
    fn sign(&self, message: &[u8]) -> Signature<P> {
        self.multipart_sign(&[message])
    }

    fn try_sign(&self, message: &[u8]) -> Result<Signature<P>, Error> {
        self.try_multipart_sign(&[message])
    }
}

impl<P: ParameterSet> MultipartSigner<Signature<P>> for SigningKey<P> {
    fn multipart_sign(&self, message: &[&[u8]]) -> Signature<P> {
        sign_publishing(self, message, self.as_ref().scheme.pub_seed(), &mut |_| {})
    }

    fn try_multipart_sign(&self, message: &[&[u8]]) -> Result<Signature<P>, Error> {
        Ok(self.multipart_sign(message))
    }
}

#[cfg(feature = "rand_core")]
mod randomized {
    use super::*;
    use crate::parameters::MAX_N;
    use signature::rand_core::{CryptoRng, TryCryptoRng};
    use signature::{RandomizedMultipartSigner, RandomizedSigner};

    impl<P: ParameterSet> RandomizedSigner<Signature<P>> for SigningKey<P> {
        fn sign_with_rng<R: CryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[u8],
        ) -> Signature<P> {
            self.multipart_sign_with_rng(rng, &[message])
        }

        fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[u8],
        ) -> Result<Signature<P>, Error> {
            self.try_multipart_sign_with_rng(rng, &[message])
        }
    }

    impl<P: ParameterSet> RandomizedMultipartSigner<Signature<P>> for SigningKey<P> {
        fn multipart_sign_with_rng<R: CryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[&[u8]],
        ) -> Signature<P> {
            let opt_rand = &mut [0; MAX_N][..P::PARAMETERS.n];
            rng.fill_bytes(opt_rand);
            sign_publishing(self, message, opt_rand, &mut |_| {})
        }

        fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
            &self,
            rng: &mut R,
            message: &[&[u8]],
        ) -> Result<Signature<P>, Error> {
            let opt_rand = &mut [0; MAX_N][..P::PARAMETERS.n];
            rng.try_fill_bytes(opt_rand).map_err(|_| Error::new())?;
            Ok(sign_publishing(self, message, opt_rand, &mut |_| {}))
        }
    }
}
