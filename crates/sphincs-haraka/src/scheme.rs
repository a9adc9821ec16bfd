//! Key generation, signing and verification, on bytes.

use crate::address::tree_address;
use crate::fors::Fors;
use crate::hashes::{Hashes, Kernels};
use crate::hypertree::Tree;
use crate::kernels;
use crate::parameters::{MAX_N, Parameters, Sealed};
use aes_round::__internal::{Backend, WithBackend};
use digest::{ExtendableOutput, Update};
use haraka::Seeded;

/// Told of each value that is derived from secrets but is public, before anything branches on it.
pub(crate) type Publish<'a> = &'a mut dyn FnMut(&[u8]);

/// The longest `H_msg`.
const MAX_DIGEST: usize = 49;

/// A public key, with the round constants of its seed.
#[derive(Clone)]
pub(crate) struct Scheme {
    parameters: Parameters,
    kernels: &'static Kernels,
    /// `pub_seed ‖ root`, padded.
    key: [u8; 2 * MAX_N],
    seeded: Seeded,
}

impl Scheme {
    /// `key` has `2n` bytes.
    pub(crate) fn import<P: Sealed>(key: &[u8]) -> Self {
        Self::new(P::PARAMETERS, const { &kernels::of(&P::PARAMETERS) }, key)
    }

    fn new(parameters: Parameters, kernels: &'static Kernels, key: &[u8]) -> Self {
        let mut padded = [0; 2 * MAX_N];
        padded[..key.len()].copy_from_slice(key);
        Self { parameters, kernels, key: padded, seeded: Seeded::new(&key[..parameters.n]) }
    }

    /// Completes a key that was imported from `pub_seed` alone.
    pub(crate) fn generate_root(&mut self, sk_seed: &[u8]) {
        let Parameters { n, d, .. } = self.parameters;
        let root = &mut [0; MAX_N][..n];
        Tree { hashes: self.hashes(d - 1, 0), leaf: 0 }.sign(sk_seed, root, &mut []);
        self.key[n..2 * n].copy_from_slice(root);
    }

    pub(crate) fn public_key(&self) -> &[u8] {
        &self.key[..2 * self.parameters.n]
    }

    /// `secret` is `sk_seed ‖ sk_prf`.
    pub(crate) fn sign(
        &self,
        secret: &[u8],
        opt_rand: &[u8],
        message: &[u8],
        signature: &mut [u8],
        publish: Publish<'_>,
    ) {
        let p = &self.parameters;
        let (sk_seed, sk_prf) = secret.split_at(p.n);
        let (r, rest) = signature.split_at_mut(p.n);
        let (fors_signature, layers) = rest.split_at_mut(p.fors_bytes());
        self.haraka_s([sk_prf, opt_rand, message], r);

        let (fors, trees) = self.select(r, message, publish);
        let node = &mut [0; MAX_N][..p.n];
        fors.sign(sk_seed, fors_signature, node);
        for (tree, layer) in trees.zip(layers.chunks_mut(p.layer_bytes())) {
            publish(node);
            tree.sign(sk_seed, node, layer);
        }
    }

    pub(crate) fn verify(&self, message: &[u8], signature: &[u8]) -> bool {
        let p = &self.parameters;
        let (r, rest) = signature.split_at(p.n);
        let (fors_signature, layers) = rest.split_at(p.fors_bytes());

        let (fors, trees) = self.select(r, message, &mut |_| {});
        let node = &mut [0; MAX_N][..p.n];
        fors.recover(fors_signature, node);
        for (tree, layer) in trees.zip(layers.chunks(p.layer_bytes())) {
            tree.recover(node, layer);
        }
        node == self.root()
    }

    /// The FORS leaves that `H_msg` picks, and the trees above them from the bottom up.
    fn select<'a>(
        &'a self,
        r: &[u8],
        message: &[u8],
        publish: Publish<'_>,
    ) -> (Fors<'a>, impl Iterator<Item = Tree<'a>> + use<'a>) {
        let Parameters { h, d, a, k, .. } = self.parameters;
        let height = self.parameters.tree_height();
        let [m1, m2, m3] = [k * a, h - height, height].map(|bits| bits.div_ceil(8));
        let digest = &mut [0; MAX_DIGEST][..m1 + m2 + m3];
        self.haraka_s([r, self.root(), message], digest);
        publish(digest);

        let low_bits = |bytes: &[u8], bits: usize| {
            bytes.iter().fold(0, |value, &byte| value << 8 | u64::from(byte))
                & (u64::MAX >> (64 - bits))
        };
        let mut tree = low_bits(&digest[m1..][..m2], h - height);
        let mut leaf = low_bits(&digest[m1 + m2..], height) as usize;
        let fors = Fors::new(self.hashes(0, tree), leaf, &digest[..m1]);
        let trees = (0..d).map(move |layer| {
            let this = Tree { hashes: self.hashes(layer, tree), leaf };
            (tree, leaf) = (tree >> height, (tree % (1 << height)) as usize);
            this
        });
        (fors, trees)
    }

    #[inline(never)]
    fn haraka_s(&self, [a, b, c]: [&[u8]; 3], output: &mut [u8]) {
        self.seeded.xof().chain(a).chain(b).chain(c).finalize_xof_into(output);
    }

    fn root(&self) -> &[u8] {
        &self.public_key()[self.parameters.n..]
    }

    fn hashes(&self, layer: usize, tree: u64) -> Hashes<'_> {
        Hashes {
            parameters: self.parameters,
            kernels: self.kernels,
            seeded: &self.seeded,
            tree: tree_address(layer, tree),
        }
    }
}

impl WithBackend for Scheme {
    fn with_backend(self, backend: Backend) -> Self {
        Self { seeded: self.seeded.with_backend(backend), ..self }
    }
}
