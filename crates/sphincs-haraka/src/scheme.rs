//! Key generation, signing and verification, on bytes.

use crate::address::tree_address;
use crate::chains::Generator;
use crate::fors::Fors;
use crate::hashes::{Hashes, Kernels};
use crate::hypertree::Tree;
use crate::kernels;
use crate::parameters::{MAX_N, Parameters, Sealed};
use crate::pool::Pool;
use crate::signing_key::Secret;
use aes_round::__internal::{Bytes32, read_short};
use digest::{ExtendableOutputReset, Update};
use haraka::__internal::Prepared;
use haraka::{HarakaS, Seeded};

/// A callback for the check of constant time. It gets each public value that derives from secrets, before
/// anything branches on it.
pub(crate) type Publish<'a> = &'a mut dyn FnMut(&[u8]);

/// The longest `H_msg`, which is longer than any randomizer. Shorter outputs are its first bytes.
pub(crate) type MessageHash = [u8; 49];

/// Ends `PRF_msg` or `H_msg`. The sponge keeps its round constants.
#[inline(never)]
pub(crate) fn squeeze(sponge: &mut HarakaS) -> MessageHash {
    let mut output = [0; _];
    sponge.finalize_xof_reset_into(&mut output);
    output
}

/// Gives `work` a pool of chains, and the secret seed padded with zeros.
#[inline(always)]
fn with_seed(sk_seed: &[u8], work: impl FnOnce(&mut Pool, &Bytes32)) {
    work(&mut { Pool::EMPTY }, &Secret(read_short(sk_seed)).0);
}

/// A public key. Its methods take the round constants of its seed as `seeded`.
#[derive(Clone, Copy)]
pub(crate) struct Scheme {
    parameters: Parameters,
    kernels: &'static Kernels,
    /// `pub_seed ‖ root`, padded.
    key: [u8; 2 * MAX_N],
}

impl Scheme {
    /// `key` is `pub_seed ‖ root`, or `pub_seed` alone before [`generate_root`](Self::generate_root).
    pub(crate) fn new<P: Sealed>(key: &[u8]) -> Self {
        let mut padded = [0; 2 * MAX_N];
        padded[..key.len()].copy_from_slice(key);
        let kernels = const { &kernels::of(&P::PARAMETERS) };
        Self { parameters: P::PARAMETERS, kernels, key: padded }
    }

    pub(crate) fn generate_root(&mut self, seeded: &Seeded, sk_seed: &[u8]) {
        let Parameters { n, d, .. } = self.parameters;
        let (root, haraka) = (&mut [0; MAX_N][..n], &Prepared::new(seeded));
        let tree = Tree { hashes: self.hashes(haraka, d - 1, 0), leaf: 0 };
        with_seed(sk_seed, |pool, seed| {
            Generator::with(pool, seed, self.parameters.len(), &mut |generator| {
                tree.sign(generator, root, &mut [])
            });
        });
        self.key[n..2 * n].copy_from_slice(root);
    }

    pub(crate) fn public_key(&self) -> &[u8] {
        &self.key[..2 * self.parameters.n]
    }

    pub(crate) fn pub_seed(&self) -> &[u8] {
        &self.key[..self.parameters.n]
    }

    /// Makes a fresh `sponge` into `H_msg`, for the randomizer at the start of `r`.
    pub(crate) fn start_digest(&self, sponge: &mut HarakaS, r: &[u8]) {
        sponge.update(&r[..self.parameters.n]);
        sponge.update(self.root());
    }

    /// Writes the signature with the randomizer `r`, and the `digest` that it gave.
    pub(crate) fn sign(
        &self,
        seeded: &Seeded,
        sk_seed: &[u8],
        [r, digest]: &[MessageHash; 2],
        signature: &mut [u8],
        publish: Publish<'_>,
    ) {
        let p = &self.parameters;
        let (randomizer, rest) = signature.split_at_mut(p.n);
        let (fors_signature, layers) = rest.split_at_mut(p.fors_bytes());
        randomizer.copy_from_slice(&r[..p.n]);

        publish(digest);
        let haraka = &Prepared::new(seeded);
        let (fors, mut trees) = self.select(haraka, digest);
        let node = &mut [0; MAX_N][..p.n];
        with_seed(sk_seed, |pool, seed| {
            fors.sign(pool, seed, fors_signature, node);
            Generator::with(pool, seed, p.len(), &mut |generator| {
                for (tree, layer) in trees.by_ref().zip(layers.chunks_mut(p.layer_bytes())) {
                    publish(node);
                    tree.sign(generator, node, layer);
                }
            });
        });
    }

    pub(crate) fn verify(&self, seeded: &Seeded, digest: &MessageHash, signature: &[u8]) -> bool {
        let p = &self.parameters;
        let (fors_signature, layers) = signature[p.n..].split_at(p.fors_bytes());

        let haraka = &Prepared::new(seeded);
        let (fors, trees) = self.select(haraka, digest);
        let node = &mut [0; MAX_N][..p.n];
        let pool = &mut { Pool::EMPTY };
        fors.recover(pool, fors_signature, node);
        for (tree, layer) in trees.zip(layers.chunks(p.layer_bytes())) {
            tree.recover(pool, node, layer);
        }
        node == self.root()
    }

    /// The FORS leaves that `H_msg` picks, and the trees above them from the bottom up.
    fn select<'a>(
        &'a self,
        haraka: &'a Prepared<'a>,
        digest: &MessageHash,
    ) -> (Fors<'a>, impl Iterator<Item = Tree<'a>> + use<'a>) {
        let Parameters { h, d, a, k, .. } = self.parameters;
        let height = self.parameters.tree_height();
        let [m1, m2, m3] = [k * a, h - height, height].map(|bits| bits.div_ceil(8));
        let low_bits = |bytes: &[u8], bits: usize| {
            bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
                & (u64::MAX >> (64 - bits))
        };
        let mut tree = low_bits(&digest[m1..][..m2], h - height);
        let mut leaf = low_bits(&digest[m1 + m2..][..m3], height) as usize;
        let fors = Fors::new(self.hashes(haraka, 0, tree), leaf, &digest[..m1]);
        let trees = (0..d).map(move |layer| {
            let this = Tree { hashes: self.hashes(haraka, layer, tree), leaf };
            (tree, leaf) = (tree >> height, (tree % (1 << height)) as usize);
            this
        });
        (fors, trees)
    }

    fn root(&self) -> &[u8] {
        &self.public_key()[self.parameters.n..]
    }

    fn hashes<'a>(&self, haraka: &'a Prepared<'a>, layer: usize, tree: u64) -> Hashes<'a> {
        let Self { parameters, kernels, .. } = *self;
        Hashes { parameters, kernels, haraka, tree: tree_address(layer, tree) }
    }
}
