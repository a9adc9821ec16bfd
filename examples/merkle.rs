//! The root of a Merkle tree over the 4 KiB pages of a file. The pages are hashed in batches, and
//! then each level of the tree in one call.
//!
//! A tree over data that others choose needs collision resistance, which Haraka claims only with
//! 6 rounds and the Davies-Meyer hashes of Areion and Simpira do not claim at all.

mod common;

use anyhow::Result;
use areion::{Areion512Md, DigestMany};
use common::{conflicts, input};
use haraka::{FixedHash, Haraka512R6};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const PAGE: usize = 4096;
/// It fills the lanes of every backend.
const PAGES_AT_ONCE: usize = 48;

/// Prints the root of a Merkle tree over the 4 KiB pages of a file.
#[derive(clap::Parser)]
#[command(name = "merkle")]
struct Arguments {
    /// A file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    file: PathBuf,
}

fn main() -> ExitCode {
    common::run(|Arguments { file }| {
        conflicts::refuse(&[&file], None)?;
        let mut level = leaves(&file)?;
        let count = level.len();
        level.resize(count.next_power_of_two(), [0; 32]);
        while level.len() > 1 {
            let mut parents = vec![[0; 32]; level.len() / 2];
            Haraka512R6::hash_many(level.as_flattened().as_chunks().0, &mut parents)?;
            level = parents;
        }
        // A verifier needs the count too: it fixes the height, so no inner node can pose as a leaf.
        common::say(format_args!("{} over {count} leaves", hex::encode(level[0])))
    })
}

fn leaves(path: &Path) -> Result<Vec<[u8; 32]>> {
    let (mut file, mut piece, mut leaves) = (input::open(path)?, Vec::new(), Vec::new());
    while input::next_piece(&mut file, &mut piece, PAGES_AT_ONCE * PAGE)? > 0 {
        let pages: Vec<_> = piece.chunks(PAGE).collect();
        let digests = &mut [Default::default(); PAGES_AT_ONCE][..pages.len()];
        Areion512Md::digest_many(&pages, digests)?;
        leaves.extend(digests.iter().map(|digest| digest.0));
    }
    Ok(leaves)
}
