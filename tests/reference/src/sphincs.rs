//! SPHINCS+-Haraka round 3.1: key generation and signing, one hash at a time.

use crate::haraka::Haraka;
use crate::xor;

/// `[n, h, d, a, k]` of the sets 128s, 128f, 192s, 192f, 256s and 256f.
pub const SETS: [[usize; 5]; 6] = [
    [16, 63, 7, 12, 14],
    [16, 66, 22, 6, 33],
    [24, 63, 7, 14, 17],
    [24, 66, 22, 8, 33],
    [32, 64, 8, 14, 22],
    [32, 68, 17, 9, 35],
];

/// A layer and a tree in it.
type Tree = (usize, u64);

fn address((layer, tree): Tree, fields: [usize; 4]) -> Vec<u8> {
    let words = [layer as u32, 0, (tree >> 32) as u32, tree as u32].into_iter();
    words.chain(fields.map(|field| field as u32)).flat_map(u32::to_be_bytes).collect()
}

struct Key<'a> {
    n: usize,
    robust: bool,
    sk_seed: &'a [u8],
    haraka: Haraka,
}

impl Key<'_> {
    fn haraka512(&self, address: &[u8], x: &[u8]) -> Vec<u8> {
        self.haraka.hash(&[address, x, &[0; 32][self.n..]].concat())[..self.n].to_vec()
    }

    fn prf(&self, address: &[u8]) -> Vec<u8> {
        self.haraka512(address, self.sk_seed)
    }

    fn f(&self, address: &[u8], x: &[u8]) -> Vec<u8> {
        let x = if self.robust { &xor(x, &self.haraka.hash(address)) } else { x };
        self.haraka512(address, x)
    }

    fn t(&self, address: &[u8], x: &[u8]) -> Vec<u8> {
        let x = if self.robust { &xor(x, &self.haraka.sponge(address, x.len())) } else { x };
        self.haraka.sponge(&[address, x].concat(), self.n)
    }

    fn chain(&self, tree: Tree, p: usize, i: usize, to: usize) -> Vec<u8> {
        let secret = self.prf(&address(tree, [5, p, i, 0]));
        (0..to).fold(secret, |v, j| self.f(&address(tree, [0, p, i, j]), &v))
    }

    fn wots_key(&self, tree: Tree, p: usize) -> Vec<u8> {
        let ends: Vec<_> = (0..2 * self.n + 3).flat_map(|i| self.chain(tree, p, i, 15)).collect();
        self.t(&address(tree, [1, p, 0, 0]), &ends)
    }

    /// The path of leaf `x` and the root above it. `node(z, index)` is a node's address.
    fn merkle(
        &self,
        height: usize,
        x: usize,
        leaf: impl Fn(usize) -> Vec<u8>,
        node: impl Fn(usize, usize) -> Vec<u8>,
    ) -> (Vec<u8>, Vec<u8>) {
        let first = x >> height << height;
        let mut level: Vec<_> = (first..first + (1 << height)).map(leaf).collect();
        let mut path = Vec::new();
        for z in 0..height {
            path.extend(&level[((x - first) >> z) ^ 1]);
            let parent =
                |(pair, index): (&[Vec<u8>], _)| self.t(&node(z + 1, index), &pair.concat());
            level = level.chunks(2).zip(first >> (z + 1)..).map(parent).collect();
        }
        (path, level.concat())
    }

    fn tree(&self, tree: Tree, height: usize, p: usize) -> (Vec<u8>, Vec<u8>) {
        self.merkle(height, p, |p| self.wots_key(tree, p), |z, x| address(tree, [2, 0, z, x]))
    }
}

fn digits(x: &[u8]) -> Vec<usize> {
    let nibbles: Vec<_> =
        x.iter().flat_map(|&byte| [byte >> 4, byte & 15]).map(usize::from).collect();
    let c: usize = nibbles.iter().map(|nibble| 15 - nibble).sum();
    [nibbles, vec![c >> 8, (c >> 4) & 15, c & 15]].concat()
}

/// The public key of `seed`, and its signature on `message`.
pub fn sign(
    [n, h, d, a, k]: [usize; 5],
    robust: bool,
    seed: &[u8],
    opt_rand: &[u8],
    message: &[u8],
) -> (Vec<u8>, Vec<u8>) {
    let (sk_seed, sk_prf, pub_seed) = (&seed[..n], &seed[n..2 * n], &seed[2 * n..]);
    let key = Key { n, robust, sk_seed, haraka: Haraka::seeded(pub_seed) };
    let height = h / d;
    let (_, root) = key.tree((d - 1, 0), height, 0);

    let mut signature = key.haraka.sponge(&[sk_prf, opt_rand, message].concat(), n);
    let [m1, m2, m3] = [k * a, h - height, height].map(|bits| bits.div_ceil(8));
    let digest = key.haraka.sponge(&[&signature, &root, message].concat(), m1 + m2 + m3);
    let big_endian =
        |bytes: &[u8]| bytes.iter().fold(0, |value, &byte| value << 8 | u128::from(byte));
    let mut t = (big_endian(&digest[m1..m1 + m2]) % (1 << (h - height))) as u64;
    let mut p = (big_endian(&digest[m1 + m2..]) % (1 << height)) as usize;

    let mut roots = Vec::new();
    for i in 0..k {
        let bit = |b: usize| usize::from(digest[b / 8] >> (b % 8) & 1);
        let x = (i << a) + (0..a).map(|j| bit(a * i + j) << j).sum::<usize>();
        let secret = |x| key.prf(&address((0, t), [6, p, 0, x]));
        let node = |z, x| address((0, t), [3, p, z, x]);
        let (path, root) = key.merkle(a, x, |x| key.f(&node(0, x), &secret(x)), node);
        signature.extend([secret(x), path].concat());
        roots.extend(root);
    }
    let mut v = key.t(&address((0, t), [4, p, 0, 0]), &roots);

    for layer in 0..d {
        for (i, digit) in digits(&v).into_iter().enumerate() {
            signature.extend(key.chain((layer, t), p, i, digit));
        }
        let path;
        (path, v) = key.tree((layer, t), height, p);
        signature.extend(path);
        (t, p) = (t >> height, (t % (1 << height)) as usize);
    }
    ([pub_seed, &root].concat(), signature)
}
