//! Any `Digest` as the transcript hash and the HMAC of a suite.

use alloc::boxed::Box;
use core::marker::PhantomData;
use digest::block_api::EagerHash;
use digest::{Digest, KeyInit, Mac};
use hmac::Hmac;
use rustls::crypto::hash::{self, HashAlgorithm};
use rustls::crypto::hmac::{Key, Tag};

pub(crate) struct Hash<D>(HashAlgorithm, PhantomData<D>);

impl<D> Hash<D> {
    pub(crate) const fn new(algorithm: HashAlgorithm) -> Self {
        Self(algorithm, PhantomData)
    }
}

impl<D: Digest + Clone + Send + Sync + 'static> hash::Hash for Hash<D> {
    fn start(&self) -> Box<dyn hash::Context> {
        Box::new(Context(D::new()))
    }

    fn hash(&self, data: &[u8]) -> hash::Output {
        hash::Output::new(&D::digest(data))
    }

    fn output_len(&self) -> usize {
        <D as Digest>::output_size()
    }

    fn algorithm(&self) -> HashAlgorithm {
        self.0
    }
}

struct Context<D>(D);

impl<D: Digest + Clone + Send + Sync + 'static> hash::Context for Context<D> {
    fn fork_finish(&self) -> hash::Output {
        hash::Output::new(&self.0.clone().finalize())
    }

    fn fork(&self) -> Box<dyn hash::Context> {
        Box::new(Self(self.0.clone()))
    }

    fn finish(self: Box<Self>) -> hash::Output {
        // Moving the hasher out would free its box without wiping it.
        self.fork_finish()
    }

    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }
}

impl<D: EagerHash<Core: Send + Sync> + Send + Sync + 'static> rustls::crypto::hmac::Hmac
    for Hash<D>
{
    fn with_key(&self, key: &[u8]) -> Box<dyn Key> {
        Box::new(HmacKey::<D>(Hmac::new_from_slice(key).expect("HMAC takes a key of any length")))
    }

    fn hash_output_len(&self) -> usize {
        <D as Digest>::output_size()
    }
}

struct HmacKey<D: EagerHash>(Hmac<D>);

impl<D: EagerHash<Core: Send + Sync>> Key for HmacKey<D> {
    fn sign_concat(&self, first: &[u8], middle: &[&[u8]], last: &[u8]) -> Tag {
        let mac = middle.iter().fold(self.0.clone().chain_update(first), Mac::chain_update);
        Tag::new(&mac.chain_update(last).finalize().into_bytes())
    }

    fn tag_len(&self) -> usize {
        <D as Digest>::output_size()
    }
}
