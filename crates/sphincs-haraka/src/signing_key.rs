//! The secret key.

use crate::parameters::{Bytes, MAX_N, ParameterSet};
use crate::scheme::{Publish, Scheme};
use crate::{Signature, VerifyingKey};
use aes_round::__internal::{Backend, WithBackend};
use core::fmt;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
#[cfg(feature = "rand_core")]
use signature::rand_core::{CryptoRng, TryCryptoRng};
use signature::{Error, KeypairRef, Signer};

/// A secret key. [`Signer`] signs deterministically, and `RandomizedSigner` with fresh randomness.
#[derive(Clone)]
pub struct SigningKey<P: ParameterSet> {
    /// `sk_seed ‖ sk_prf`, padded.
    secret: Secret<{ 2 * MAX_N }>,
    public: VerifyingKey<P>,
}

impl<P: ParameterSet> SigningKey<P> {
    const N: usize = P::PARAMETERS.n;

    /// Derives a key from `sk_seed ‖ sk_prf ‖ pub_seed`, which must be uniformly random.
    ///
    /// # Errors
    /// Unless the seed has 48, 72 or 96 bytes for a 128, 192 or 256 set.
    pub fn from_seed(seed: &[u8]) -> Result<Self, Error> {
        if seed.len() != 3 * Self::N {
            return Err(Error::new());
        }
        Ok(from_seed_on(Backend::detect(), seed))
    }

    /// Signs with the caller's `opt_rand`, as known-answer tests need.
    ///
    /// # Errors
    /// Unless `randomness` has 16, 24 or 32 bytes for a 128, 192 or 256 set.
    pub fn sign_with_randomness(
        &self,
        message: &[u8],
        randomness: &[u8],
    ) -> Result<Signature<P>, Error> {
        if randomness.len() != Self::N {
            return Err(Error::new());
        }
        Ok(sign_publishing(self, message, randomness, &mut |_| {}))
    }

    /// `sk_seed ‖ sk_prf ‖ pub_seed ‖ root`. Wiping the copy is the caller's duty.
    pub fn to_bytes(&self) -> P::SecretKeyBytes {
        let mut bytes = P::SecretKeyBytes::ZERO;
        let (secret, public) = bytes.as_mut().split_at_mut(2 * Self::N);
        secret.copy_from_slice(&self.secret.0[..2 * Self::N]);
        public.copy_from_slice(self.public.0.public_key());
        bytes
    }

    fn pub_seed(&self) -> &[u8] {
        &self.public.0.public_key()[..Self::N]
    }
}

/// Derives a key that computes on `backend`, from a seed of the right length.
pub fn from_seed_on<P: ParameterSet>(backend: Backend, seed: &[u8]) -> SigningKey<P> {
    let n = P::PARAMETERS.n;
    let mut scheme = Scheme::import::<P>(&seed[2 * n..]).with_backend(backend);
    scheme.generate_root(&seed[..n]);
    let mut key =
        SigningKey { secret: Secret([0; 2 * MAX_N]), public: VerifyingKey(scheme, PhantomData) };
    key.secret.0[..2 * n].copy_from_slice(&seed[..2 * n]);
    key
}

/// Signs, and tells `publish` of each public value before anything branches on it.
#[inline(never)]
pub fn sign_publishing<P: ParameterSet>(
    key: &SigningKey<P>,
    message: &[u8],
    opt_rand: &[u8],
    publish: Publish<'_>,
) -> Signature<P> {
    // When one call initializes the whole place, the optimizer makes that the caller's return
    // place. A signature built here would be a second one on the stack.
    #[inline(never)]
    fn fill<'a, P: ParameterSet>(
        place: &'a mut MaybeUninit<Signature<P>>,
        sign: &mut dyn FnMut(&mut [u8]),
    ) -> &'a Signature<P> {
        let signature = place.write(Signature::BLANK);
        sign(signature.0.as_mut());
        signature
    }
    let secret = &key.secret.0[..2 * P::PARAMETERS.n];
    let sign = &mut |bytes: &mut [u8]| key.public.0.sign(secret, opt_rand, message, bytes, publish);
    fill(&mut MaybeUninit::uninit(), sign).clone()
}

/// Fails if the length is wrong, or if the root does not match the seeds, as in a round 3 key.
/// That check costs one key generation.
impl<P: ParameterSet> TryFrom<&[u8]> for SigningKey<P> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() != 4 * Self::N {
            return Err(Error::new());
        }
        let key = Self::from_seed(&bytes[..3 * Self::N])?;
        if key.public.0.public_key() == &bytes[2 * Self::N..] { Ok(key) } else { Err(Error::new()) }
    }
}

impl<P: ParameterSet> Signer<Signature<P>> for SigningKey<P> {
    // The provided method would hold one more signature on the stack.
    fn sign(&self, message: &[u8]) -> Signature<P> {
        sign_publishing(self, message, self.pub_seed(), &mut |_| {})
    }

    fn try_sign(&self, message: &[u8]) -> Result<Signature<P>, Error> {
        self.sign_with_randomness(message, self.pub_seed())
    }
}

#[cfg(feature = "rand_core")]
impl<P: ParameterSet> signature::RandomizedSigner<Signature<P>> for SigningKey<P> {
    fn sign_with_rng<R: CryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> Signature<P> {
        let randomness = &mut [0; MAX_N][..Self::N];
        rng.fill_bytes(randomness);
        sign_publishing(self, message, randomness, &mut |_| {})
    }

    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature<P>, Error> {
        let randomness = &mut [0; MAX_N][..Self::N];
        rng.try_fill_bytes(randomness).map_err(|_| Error::new())?;
        self.sign_with_randomness(message, randomness)
    }
}

#[cfg(feature = "rand_core")]
impl<P: ParameterSet> digest::common::Generate for SigningKey<P> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let seed = &mut Secret([0; 3 * MAX_N]).0[..3 * Self::N];
        rng.try_fill_bytes(seed)?;
        Ok(from_seed_on(Backend::detect(), seed))
    }
}

impl<P: ParameterSet> AsRef<VerifyingKey<P>> for SigningKey<P> {
    fn as_ref(&self) -> &VerifyingKey<P> {
        &self.public
    }
}

impl<P: ParameterSet> KeypairRef for SigningKey<P> {
    type VerifyingKey = VerifyingKey<P>;
}

impl<P: ParameterSet> fmt::Debug for SigningKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").finish_non_exhaustive()
    }
}

#[cfg(feature = "zeroize")]
impl<P: ParameterSet> zeroize::ZeroizeOnDrop for SigningKey<P> {}

#[derive(Clone)]
struct Secret<const N: usize>([u8; N]);

impl<const N: usize> Drop for Secret<N> {
    fn drop(&mut self) {
        #[cfg(feature = "zeroize")]
        zeroize::Zeroize::zeroize(&mut self.0);
    }
}
