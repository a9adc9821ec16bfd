//! The root of a Merkle tree over the 4 KiB pages of a file, a whole level per `hash_many` call.
//!
//! A tree over data that others choose needs collision resistance, which Haraka claims only with
//! 6 rounds and the Davies-Meyer hashes of Areion and Simpira do not claim at all.

mod common;

use anyhow::{Result, bail};
use areion::{Areion512Md, Digest};
use haraka::{FixedHash, Haraka512R6};
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    common::run(command)
}

fn command(arguments: &[PathBuf]) -> Result<()> {
    let [path] = arguments else { bail!("usage: merkle FILE") };
    let file = common::read(path)?;
    let mut level: Vec<[u8; 32]> =
        file.chunks(4096).map(|page| Areion512Md::digest(page).0).collect();
    let leaves = level.len();
    level.resize(leaves.next_power_of_two(), [0; 32]);
    while level.len() > 1 {
        let mut parents = vec![[0; 32]; level.len() / 2];
        Haraka512R6::hash_many(level.as_flattened().as_chunks().0, &mut parents)?;
        level = parents;
    }
    // A verifier needs the count too: it fixes the height, so no inner node can pose as a leaf.
    println!("{} over {leaves} leaves", hex::encode(level[0]));
    Ok(())
}
