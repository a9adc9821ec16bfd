//! Hashes a file with Areion512-MD, encrypts it with Rocca-S, decrypts it again and checks the result.
//!
//! `cargo run --release --example quickstart -- FILE`

mod common;

use anyhow::{Result, ensure};
use areion::{Areion512Md, Digest};
use common::{input, say};
use rocca::aead::{Generate, Key, array::Array};
use rocca::stream::{Reader, Writer};
use rocca::{KeyInit, RoccaS};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const SEGMENT: usize = 16 * 1024;
const PIECE: usize = 4 * SEGMENT;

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
    let mut file = input::open(path)?;
    let mut hasher = Areion512Md::new();
    // The stream counts its segments into the nonce, so none repeats under this key.
    let (cipher, prefix) = (RoccaS::new(&Key::<RoccaS>::try_generate()?), Array::try_generate()?);
    let wire = Wire(&RefCell::default());
    let mut writer = Writer::new(cipher.clone(), &prefix, b"", SEGMENT, wire)?;
    let mut reader = Reader::new(cipher, &prefix, b"", SEGMENT, wire)?;

    let [mut hashing, mut encrypting, mut decrypting] = [Duration::ZERO; 3];
    let (mut piece, mut decrypted, mut total) = (Vec::new(), vec![0; PIECE], 0);
    loop {
        total += input::next_piece(&mut file, &mut piece, PIECE)? as u64;
        timed(&mut hashing, || hasher.update(&piece));
        timed(&mut encrypting, || writer.write_all(&piece).and_then(|()| writer.flush()))?;
        if piece.len() < PIECE {
            break;
        }
        timed(&mut decrypting, || reader.read_exact(&mut decrypted))?;
        ensure!(decrypted == piece, "decryption did not give the file back");
    }
    drop(file);
    // Finishing marks the last segment, which is what exposes a truncated stream.
    timed(&mut encrypting, || writer.finish())?;
    decrypted.clear();
    timed(&mut decrypting, || reader.read_to_end(&mut decrypted))?;
    ensure!(decrypted == piece, "decryption did not give the file back");

    let speed = |time: Duration| total as f64 / time.as_nanos().max(1) as f64;
    say(format_args!("file:         {} ({total} bytes)", input::name(path)))?;
    say(format_args!("backend:      {}", aes_round::backend_name()))?;
    say(format_args!("Areion512-MD: {}", hex::encode(hasher.finalize())))?;
    say(format_args!("hashing:      {:.2} GB/s", speed(hashing)))?;
    say(format_args!("encrypting:   {:.2} GB/s with Rocca-S", speed(encrypting)))?;
    say(format_args!(
        "decrypting:   {:.2} GB/s, and the result matches the file",
        speed(decrypting)
    ))
}

/// Stands for the file or socket between the two ends.
#[derive(Clone, Copy)]
struct Wire<'a>(&'a RefCell<VecDeque<u8>>);

impl Write for Wire<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Wire<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
