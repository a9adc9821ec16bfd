//! Hashes a file with Areion512-MD, encrypts it with Rocca-S, decrypts it again and checks the result.
//!
//! `cargo run --release --example quickstart -- FILE`

mod common;

use anyhow::{Result, ensure};
use areion::{Areion512Md, Digest};
use common::{input, say};
use rocca::aead::Generate;
use rocca::file::{self, CHUNK_LEN, FileKey};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

const CONTEXT: &[u8] = b"quickstart";
/// As much as `encrypt` seals at a time.
const PIECE: usize = 16 * CHUNK_LEN;

/// Hashes, encrypts and decrypts a file, and prints the speeds.
///
/// FILE is refused if its length or its time of modification changes while it is read. That misses
/// writes through a memory mapping.
#[derive(clap::Parser)]
#[command(name = "quickstart", version)]
struct Arguments {
    /// A file, or - for standard input. Without one, this program reads itself
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::run(|Arguments { file }| run(&file.map_or_else(std::env::current_exe, Ok)?))
}

fn run(path: &Path) -> Result<()> {
    let [file] = input::open([path], None)?;
    let (key, name, mut file) =
        (FileKey::try_generate()?, file.name.clone(), file.with_progress(None));
    // A pipe takes the sealed file to a second thread, so that none of it is stored.
    let (from_pipe, to_pipe) = io::pipe()?;
    let (sealed, opened) = thread::scope(|scope| {
        let opening =
            scope.spawn(|| hash_and_copy(&mut key.reader(CONTEXT, from_pipe)?, &mut io::sink()));
        let sealed = key.encrypt_with(CONTEXT, to_pipe, |sink| hash_and_copy(&mut file, sink));
        (sealed, opening.join().expect("decryption does not panic"))
    });
    drop(file);
    let (digest, len) = sealed?;
    ensure!(opened? == (digest, len), "decryption did not give the file back");
    say(format_args!("file:         {name} ({len} bytes)"))?;
    say(format_args!("Areion512-MD: {}", hex::encode(digest)))?;
    say("Rocca-S:      encrypted and decrypted, and the result matches the file")?;
    print_speeds(&key)
}

/// Returns the digest and the length of what it has copied.
fn hash_and_copy(source: &mut dyn Read, sink: &mut dyn Write) -> io::Result<([u8; 32], u64)> {
    let (mut hasher, mut piece, mut len) = (Areion512Md::new(), Vec::new(), 0);
    while input::next_piece(&mut *source, &mut piece, PIECE)? > 0 {
        hasher.update(&piece);
        sink.write_all(&piece)?;
        len += piece.len() as u64;
    }
    Ok((hasher.finalize().0, len))
}

/// A file may be too short to time, and its reading would count, so these come from a buffer.
fn print_speeds(key: &FileKey) -> Result<()> {
    let mut piece = vec![1; PIECE];
    let (mut parts, mut output) = (key.sealer(CONTEXT)?.parts(1 << 40, PIECE)?, vec![0; 2 * PIECE]);
    let sealed = key.seal(CONTEXT, &piece)?;
    let (header, body) = sealed.split_at(file::HEADER_LEN);
    let opener = key.opener(CONTEXT, header.try_into()?, sealed.len() as u64)?;

    let (size, backend) = (PIECE / 1024, rocca::aes_round::backend_name());
    say(format_args!("speeds on {size} KiB in the CPU's cache, with the backend {backend}:"))?;
    print_speed("hashing:   ", || Ok(Areion512Md::digest(&piece)))?;
    print_speed("encrypting:", || {
        Ok(parts.next().ok_or(file::Error::TooLong)?.seal(&piece, &mut output)?)
    })?;
    print_speed("decrypting:", || Ok(opener.open(0..PIECE as u64, body, &mut piece)?))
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
