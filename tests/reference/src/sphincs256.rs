//! SPHINCS-256 with Haraka v2.

use crate::blake::blake;
use crate::haraka::Haraka;
use crate::{chacha, xor};

type Row = Vec<Vec<u8>>;

/// A secret key.
#[derive(Debug)]
pub struct Key<'a> {
    bytes: &'a [u8],
    haraka: Haraka,
}

impl<'a> Key<'a> {
    /// From its 1088 bytes.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, haraka: Haraka::standard(5) }
    }

    /// The masks and the root.
    pub fn public_key(&self) -> Vec<u8> {
        [&self.bytes[32..1056], &self.tree(11, 0)[5][0]].concat()
    }

    /// The whole signature.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        let d = blake(512, &[&self.bytes[1056..], message].concat());
        let index = u64::from_le_bytes(d[..8].try_into().unwrap()) % (1 << 60);
        let digest = blake(512, &[&d[16..48], &self.public_key(), message].concat());
        let secrets = self.secrets(12, index / 32, index % 32, 1 << 16);
        let horst = self.rows(0, secrets.iter().map(|secret| self.haraka.hash(secret)).collect());
        let mut signature = [&d[16..48], &index.to_le_bytes(), &horst[10].concat()].concat();
        for pick in digest.as_chunks().0.iter().map(|&bytes| usize::from(u16::from_le_bytes(bytes)))
        {
            signature.extend(&secrets[pick]);
            signature.extend(path(&horst[..10], pick));
        }
        [signature, self.sign_root(index, &horst[16][0])].concat()
    }

    /// The twelve layers that sign the root of a HORST key.
    pub fn sign_root(&self, mut index: u64, root: &[u8]) -> Vec<u8> {
        let (mut signature, mut root) = (vec![], root.to_vec());
        for layer in 0..12 {
            let mut digits: Vec<_> =
                root.iter().flat_map(|byte| [byte % 16, byte / 16]).map(usize::from).collect();
            let checksum: usize = digits.iter().map(|digit| 15 - digit).sum();
            digits.extend([checksum % 16, checksum / 16 % 16, checksum / 256]);
            let (secrets, tree) =
                (self.secrets(layer, index / 32, index % 32, 67), self.tree(layer, index / 32));
            signature.extend(
                secrets
                    .into_iter()
                    .zip(digits)
                    .flat_map(|(secret, digit)| self.chain(secret, digit)),
            );
            signature.extend(path(&tree[..5], index as usize % 32));
            (root, index) = (tree[5][0].clone(), index / 32);
        }
        signature
    }

    fn secrets(&self, layer: u64, tree: u64, leaf: u64, count: usize) -> Row {
        let key = blake(
            256,
            &[&self.bytes[..32], &(layer + 16 * tree + (leaf << 59)).to_le_bytes()].concat(),
        );
        (0..count).map(|i| chacha::block(&key, i as u32 / 2)[i % 2 * 32..][..32].to_vec()).collect()
    }

    fn chain(&self, secret: Vec<u8>, steps: usize) -> Vec<u8> {
        (0..steps)
            .fold(secret, |value, j| self.haraka.hash(&xor(&value, &self.bytes[32 + 32 * j..])))
    }

    /// Every row of a tree whose leaves have the height `z`. An odd last node goes up unchanged.
    fn rows(&self, z: usize, leaves: Row) -> Vec<Row> {
        let mut rows = vec![leaves];
        while let Some(row @ [_, _, ..]) = rows.last().map(Vec::as_slice) {
            let masks = &self.bytes[32 + 64 * (z + rows.len() - 1)..];
            let parent = |pair: &[Vec<u8>]| match pair {
                [odd] => odd.clone(),
                _ => self.haraka.hash(&xor(&pair.concat(), masks)),
            };
            rows.push(row.chunks(2).map(parent).collect());
        }
        rows
    }

    fn tree(&self, layer: u64, tree: u64) -> Vec<Row> {
        let leaf = |leaf| {
            let ends = self
                .secrets(layer, tree, leaf, 67)
                .into_iter()
                .map(|secret| self.chain(secret, 15));
            self.rows(0, ends.collect())[7][0].clone()
        };
        self.rows(7, (0..32).map(leaf).collect())
    }
}

fn path(rows: &[Row], leaf: usize) -> Vec<u8> {
    rows.iter().enumerate().flat_map(|(j, row)| row[(leaf >> j) ^ 1].clone()).collect()
}
