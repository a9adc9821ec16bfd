//! Hashes a file with Areion512-MD, encrypts it with Rocca-S, decrypts it again and checks the result.
//!
//! `cargo run --release --example quickstart -- FILE`

mod common;

use anyhow::{Result, ensure};
use areion::{Areion512Md, Digest};
use common::{conflicts, input, say};
use rocca::aead::{Generate, Key, array::Array};
use rocca::stream::Segments;
use rocca::{KeyInit, RoccaS};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const SEGMENT: usize = 16 * 1024;
/// Enough segments at a time to fill the widest register.
const AT_ONCE: usize = 4;
const PIECE: usize = AT_ONCE * SEGMENT;
const SEALED_PIECE: usize = PIECE + AT_ONCE * 32;

/// Hashes, encrypts and decrypts a file, and prints the speeds.
#[derive(clap::Parser)]
#[command(name = "quickstart")]
struct Arguments {
    /// A file, or - for standard input. Without one, this program reads itself
    #[arg(allow_hyphen_values = true)]
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::run(|Arguments { file }| run(&file.map_or_else(std::env::current_exe, Ok)?))
}

fn run(path: &Path) -> Result<()> {
    conflicts::refuse(&[path], None)?;
    let (mut file, mut hasher, segments) = (input::open(path)?, Areion512Md::new(), new_stream()?);
    let (mut piece, mut sealed, mut opened) = (Vec::new(), vec![0; SEALED_PIECE], vec![0; PIECE]);
    let mut total = 0;
    for first in (0..=u32::MAX).step_by(AT_ONCE) {
        // Marking the last segment is what exposes a truncated stream.
        let ends = input::next_piece(&mut file, &mut piece, PIECE)? < PIECE;
        hasher.update(&piece);
        let len = segments.seal(first, ends, &piece, &mut sealed)?;
        let len = segments.open(first, ends, &sealed[..len], &mut opened)?;
        ensure!(opened[..len] == piece, "decryption did not give the file back");
        total += len as u64;
        if ends {
            break;
        }
    }
    drop(file);
    say(format_args!("file:         {} ({total} bytes)", input::name(path)))?;
    say(format_args!("Areion512-MD: {}", hex::encode(hasher.finalize())))?;
    say("Rocca-S:      encrypted and decrypted, and the result matches the file")?;
    print_speeds()
}

fn new_stream() -> Result<Segments<'static, RoccaS>> {
    let (cipher, prefix) = (RoccaS::new(&Key::<RoccaS>::try_generate()?), Array::try_generate()?);
    Ok(Segments::new(cipher, &prefix, b"", SEGMENT)?)
}

/// A file may be too short to time, and its reading would count, so these come from a buffer.
fn print_speeds() -> Result<()> {
    let (segments, mut piece, mut sealed) = (new_stream()?, vec![1; PIECE], vec![0; SEALED_PIECE]);
    let backend = rocca::aes_round::backend_name();
    say(format_args!(
        "speeds on {} KiB in the CPU's cache, with the backend {backend}:",
        PIECE / 1024
    ))?;
    print_speed("hashing:   ", || Ok(Areion512Md::digest(&piece)))?;
    // Sealing the same bytes again gives the same bytes, so it gives nothing away.
    print_speed("encrypting:", || Ok(segments.seal(0, false, &piece, &mut sealed)?))?;
    print_speed("decrypting:", || Ok(segments.open(0, false, &sealed, &mut piece)?))
}

/// The best pass of those that fit into 50 ms.
fn print_speed<T>(label: &str, mut pass: impl FnMut() -> Result<T>) -> Result<()> {
    let (begun, mut best) = (Instant::now(), Duration::MAX);
    while best == Duration::MAX || begun.elapsed() < Duration::from_millis(50) {
        let start = Instant::now();
        black_box(pass()?);
        best = best.min(start.elapsed());
    }
    say(format_args!("  {label} {:.2} GB/s", PIECE as f64 / best.as_nanos().max(1) as f64))
}
