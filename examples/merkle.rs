//! The root of a Merkle tree over the 4 KiB pages of a file. Pages and inner nodes are hashed in
//! batches, and only a few of each level are kept.
//!
//! A tree over data that others choose needs collision resistance, which Haraka claims only with
//! 6 rounds and the Davies-Meyer hashes of Areion and Simpira do not claim at all.

mod common;

use anyhow::Result;
use areion::{Areion512Md, DigestMany, digest::array::Array};
use common::input;
use haraka::{FixedHash, Haraka512R6};
use std::path::PathBuf;
use std::process::ExitCode;

const PAGE: usize = 4096;
/// It fills the lanes of every backend.
const AT_ONCE: usize = 48;

/// Prints the root of a Merkle tree over the 4 KiB pages of a file.
///
/// FILE is refused if its length or its time of modification changes while it is read. That misses
/// writes through a memory mapping.
#[derive(clap::Parser)]
#[command(name = "merkle", version)]
struct Arguments {
    /// A file, or - for standard input
    file: PathBuf,
}

fn main() -> ExitCode {
    common::run(|Arguments { file }| {
        let [file] = input::open([&file], None)?;
        let (mut file, mut piece, mut tree) =
            (file.with_progress(None), Vec::new(), Tree::default());
        while input::next_piece(&mut file, &mut piece, AT_ONCE * PAGE)? > 0 {
            let pages: Vec<_> = piece.chunks(PAGE).collect();
            let leaves = &mut [Default::default(); AT_ONCE][..pages.len()];
            Areion512Md::digest_many(&pages, leaves)?;
            tree.add(0, Array::cast_slice_to_core(leaves))?;
            tree.leaves += leaves.len() as u64;
        }
        drop(file);
        // A verifier needs the count too: it fixes the height, so no inner node can pose as a leaf.
        common::say(format_args!("{} over {} leaves", hex::encode(tree.root()?), tree.leaves))
    })
}

type Node = [u8; 32];

/// A tree that keeps only the nodes which still lack a parent.
#[derive(Default)]
struct Tree {
    /// Those nodes, from the leaves up.
    levels: Vec<Vec<Node>>,
    leaves: u64,
}

impl Tree {
    fn add(&mut self, level: usize, nodes: &[Node]) -> Result<()> {
        self.levels.resize(self.levels.len().max(level + 1), Vec::new());
        self.levels[level].extend(nodes);
        if self.levels[level].len() >= 2 * AT_ONCE { self.hash_pairs(level) } else { Ok(()) }
    }

    fn hash_pairs(&mut self, level: usize) -> Result<()> {
        let nodes = &mut self.levels[level];
        let mut parents = vec![[0; 32]; nodes.len() / 2];
        Haraka512R6::hash_many(nodes.as_flattened().as_chunks().0, &mut parents)?;
        nodes.drain(..2 * parents.len());
        self.add(level + 1, &parents)
    }

    /// Leaves of zeros fill the tree up to a power of two.
    fn root(&mut self) -> Result<Node> {
        let (height, mut filler) = (self.leaves.next_power_of_two().ilog2() as usize, [0; 32]);
        for level in 0..height {
            let nodes = &mut self.levels[level];
            nodes.resize(nodes.len().next_multiple_of(2), filler);
            self.hash_pairs(level)?;
            filler = Haraka512R6::hash([filler; 2].as_flattened().try_into()?);
        }
        Ok(self.levels.get(height).map_or(filler, |top| top[0]))
    }
}
