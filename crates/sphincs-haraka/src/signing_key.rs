//! The secret key.

use crate::parameters::{Bytes, MAX_N, ParameterSet};
use crate::scheme::{MessageHash, Publish, squeeze};
use crate::signature_bytes::Signature;
use crate::verifying_key::VerifyingKey;
use aes_round::__internal::{Backend, WithBackend, wipe};
use core::mem::MaybeUninit;
use ctutils::CtEq;
use digest::Update;
use haraka::HarakaS;
#[cfg(feature = "rand_core")]
use signature::rand_core::TryCryptoRng;
use signature::{Error, KeypairRef};

/// A secret key. `Signer` signs deterministically, and `RandomizedSigner` with fresh randomness.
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
        Ok(sign_publishing(self, &[message], randomness, &mut |_| {}))
    }

    /// `sk_seed ‖ sk_prf ‖ pub_seed ‖ root`. Wiping the copy is the caller's duty.
    pub fn to_bytes(&self) -> P::SecretKeyBytes {
        let mut bytes = P::SecretKeyBytes::ZERO;
        self.write_bytes(bytes.as_mut());
        bytes
    }

    pub(crate) fn write_bytes(&self, bytes: &mut [u8]) {
        let (secret, public) = bytes.split_at_mut(2 * Self::N);
        secret.copy_from_slice(&self.secret.0[..2 * Self::N]);
        public.copy_from_slice(self.public.scheme.public_key());
    }

    /// `PRF_msg`, ready for the message. It gives the randomizer.
    pub(crate) fn start_randomizer(&self, opt_rand: &[u8]) -> HarakaS {
        self.public.seeded.xof().chain(&self.secret.0[Self::N..2 * Self::N]).chain(opt_rand)
    }

    /// `H_msg` with the randomizer `r`, ready for the message. It gives the digest.
    pub(crate) fn start_digest(&self, r: &MessageHash) -> HarakaS {
        let mut sponge = self.public.seeded.xof();
        self.public.scheme.start_digest(&mut sponge, r);
        sponge
    }

    /// The randomizer and the digest of a message in pieces.
    #[inline(never)]
    fn hash_pieces(&self, opt_rand: &[u8], message: &[&[u8]]) -> [MessageHash; 2] {
        let hash = |sponge: &mut HarakaS| {
            message.iter().for_each(|piece| sponge.update(piece));
            squeeze(sponge)
        };
        let r = hash(&mut self.start_randomizer(opt_rand));
        [r, hash(&mut self.start_digest(&r))]
    }

    /// The signature for a randomizer and a digest.
    #[inline(never)]
    pub(crate) fn sign_hashes(
        &self,
        hashes: &[MessageHash; 2],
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
        let (VerifyingKey { scheme, seeded, .. }, sk_seed) =
            (&self.public, &self.secret.0[..Self::N]);
        let sign = &mut |bytes: &mut [u8]| scheme.sign(seeded, sk_seed, hashes, bytes, publish);
        fill(&mut MaybeUninit::uninit(), sign).clone()
    }
}

/// Derives a key that computes on `backend`, from a seed of the right length.
pub fn from_seed_on<P: ParameterSet>(backend: Backend, seed: &[u8]) -> SigningKey<P> {
    let n = P::PARAMETERS.n;
    let public = VerifyingKey::import(&seed[2 * n..]).with_backend(backend);
    let mut key = SigningKey { secret: Secret([0; 2 * MAX_N]), public };
    key.secret.0[..2 * n].copy_from_slice(&seed[..2 * n]);
    key.public.scheme.generate_root(&key.public.seeded, &seed[..n]);
    key
}

/// Signs, and tells `publish` of each public value before anything branches on it.
#[inline]
pub fn sign_publishing<P: ParameterSet>(
    key: &SigningKey<P>,
    message: &[&[u8]],
    opt_rand: &[u8],
    publish: Publish<'_>,
) -> Signature<P> {
    key.sign_hashes(&key.hash_pieces(opt_rand, message), publish)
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
        if key.public.scheme.public_key() == &bytes[2 * Self::N..] {
            Ok(key)
        } else {
            Err(Error::new())
        }
    }
}

/// In constant time.
impl<P: ParameterSet> PartialEq for SigningKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.secret.0.ct_eq(&other.secret.0).to_bool() & (self.public == other.public)
    }
}

impl<P: ParameterSet> Eq for SigningKey<P> {}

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

aes_round::holds_secrets!(SigningKey<P: ParameterSet>);

/// Bytes that are wiped on drop.
#[derive(Clone)]
pub(crate) struct Secret<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Drop for Secret<N> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
