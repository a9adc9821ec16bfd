//! Key generation, signing and verifying.

use super::blake::blake512;
use super::hashes::Hashes;
use super::hypertree::{self, HEIGHT};
use super::{Signature, SigningKey, VerifyingKey, horst};
use crate::scheme::Publish;
use crate::signing_key::Secret;
use aes_round::__internal::{Backend, Depth, clearing_stack};
use core::mem::MaybeUninit;

const LAYERS: usize = 12;
/// The randomizer `R` and the index come before the nodes of a signature.
const START: usize = 32 + 8;

fn hashes(key: &VerifyingKey) -> Hashes<'_> {
    Hashes { backend: key.backend, masks: key.nodes.first_chunk().expect("they come first") }
}

/// The key with these bytes, which computes on `backend`.
pub fn key_on(backend: Backend, bytes: &[u8; 1088]) -> SigningKey {
    // The masks lie between the seed and the key of the PRF.
    let (given, mut secret) = (bytes.as_chunks::<32>().0, Secret([0; 64]));
    secret.0[..32].copy_from_slice(&given[0]);
    secret.0[32..].copy_from_slice(&given[33]);
    let mut public = VerifyingKey { nodes: [[0; 32]; 33], backend };
    public.nodes[..32].copy_from_slice(&given[1..33]);
    public.nodes[32] =
        hypertree::sign(&hashes(&public), &given[0], (LAYERS - 1, 0), &[0; 32], &mut [[0; 32]; _]);
    SigningKey { secret, public }
}

/// Signs, and tells `publish` of each public value before anything branches on it.
pub fn sign_publishing(key: &SigningKey, message: &[u8], publish: Publish<'_>) -> Signature {
    // When one call initializes the whole place, the optimizer makes that the caller's return place.
    #[inline(never)]
    fn fill<'a>(
        place: &'a mut MaybeUninit<Signature>,
        sign: &mut dyn FnMut(&mut [u8]),
    ) -> &'a Signature {
        let signature = place.write(Signature([0; _]));
        sign(&mut signature.0);
        signature
    }
    let sign = &mut |bytes: &mut [u8]| sign(key, message, bytes, publish);
    fill(&mut MaybeUninit::uninit(), sign).clone()
}

fn sign(key: &SigningKey, message: &[u8], signature: &mut [u8], publish: Publish<'_>) {
    let ([seed, prf_key], []) = key.secret.0.as_chunks::<32>() else {
        unreachable!("it has two nodes")
    };
    let (start, nodes) = signature.split_at_mut(START);
    let d = clearing_stack(Depth::Single, || Secret(blake512(&[prf_key, message])));
    start[..32].copy_from_slice(&d.0[16..48]);
    start[32..].copy_from_slice(&d.0[..8]);
    start[START - 1] &= 15;
    publish(start);
    let (index, digest) = index_and_digest(&key.public, start, message);
    publish(&digest);

    let (first, layers) = nodes.as_chunks_mut().0.split_at_mut(horst::LEN);
    let hashes = &hashes(&key.public);
    let mut root = horst::sign(hashes, seed, index, &digest, first);
    for (layer, signature) in layers.as_chunks_mut().0.iter_mut().enumerate() {
        publish(&root);
        root = hypertree::sign(hashes, seed, (layer, index >> (HEIGHT * layer)), &root, signature);
    }
}

pub(super) fn verify(key: &VerifyingKey, message: &[u8], signature: &Signature) -> bool {
    let (start, nodes) = signature.0.split_at(START);
    let (index, digest) = index_and_digest(key, start, message);
    let (first, layers) = nodes.as_chunks().0.split_at(horst::LEN);
    let hashes = &hashes(key);
    let Some(mut root) = horst::verify(hashes, &digest, first) else { return false };
    for (layer, signature) in layers.as_chunks().0.iter().enumerate() {
        root = hypertree::verify(hashes, index >> (HEIGHT * layer), &root, signature);
    }
    index >> (HEIGHT * LAYERS) == 0 && root == key.nodes[32]
}

fn index_and_digest(key: &VerifyingKey, start: &[u8], message: &[u8]) -> (u64, [u8; 64]) {
    let (r, index) = start.split_last_chunk().expect("it ends with the index");
    (u64::from_le_bytes(*index), blake512(&[r, key.nodes.as_flattened(), message]))
}
