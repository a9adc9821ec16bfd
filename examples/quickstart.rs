//! Hashes a file with Areion512-MD, encrypts it with Rocca-S, decrypts it again and checks the result.
//!
//! `cargo run --release --example quickstart -- FILE`

mod common;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use anyhow::{Context, Result, bail, ensure};
use areion::{Areion512Md, Digest};
use rocca::RoccaS;
use rocca::aead::{Generate, Key, array::Array};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const SEGMENT: usize = 64 * 1024;

fn main() -> ExitCode {
    common::run(|arguments| {
        let path = match arguments {
            [] => &std::env::current_exe()?,
            [path] => path,
            _ => bail!("usage: quickstart [FILE]"),
        };
        run(path).with_context(|| path.display().to_string())
    })
}

fn run(path: &Path) -> Result<()> {
    let mut file = File::open(path)?;
    let mut hasher = Areion512Md::new();
    // The stream counts segments into the nonce, so none repeats under this key.
    let (key, nonce) = (Key::<RoccaS>::try_generate()?, Array::try_generate()?);
    let mut encryptor = EncryptorBE32::<RoccaS>::new(&key, &nonce);
    let mut decryptor = DecryptorBE32::<RoccaS>::new(&key, &nonce);

    let [mut hashing, mut encrypting, mut decrypting] = [Duration::ZERO; 3];
    let (mut segment, mut buffer) = (Vec::new(), Vec::with_capacity(2 * SEGMENT));
    let mut total = 0;
    loop {
        segment.clear();
        total += (&mut file).take(SEGMENT as u64).read_to_end(&mut segment)? as u64;
        timed(&mut hashing, || hasher.update(&segment));
        buffer.clone_from(&segment);
        if segment.len() < SEGMENT {
            break;
        }
        timed(&mut encrypting, || encryptor.encrypt_next_in_place(b"", &mut buffer))?;
        timed(&mut decrypting, || decryptor.decrypt_next_in_place(b"", &mut buffer))?;
        ensure!(buffer == segment, "decryption did not give the file back");
    }
    // Marking the last segment is what exposes a truncated stream.
    timed(&mut encrypting, || encryptor.encrypt_last_in_place(b"", &mut buffer))?;
    timed(&mut decrypting, || decryptor.decrypt_last_in_place(b"", &mut buffer))?;
    ensure!(buffer == segment, "decryption did not give the file back");

    let speed = |time: Duration| total as f64 / time.as_nanos().max(1) as f64;
    let out = &mut std::io::stdout();
    writeln!(out, "file:         {} ({total} bytes)", path.display())?;
    writeln!(out, "backend:      {}", aes_round::backend_name())?;
    writeln!(out, "Areion512-MD: {}", hex::encode(hasher.finalize()))?;
    writeln!(out, "hashing:      {:.2} GB/s", speed(hashing))?;
    writeln!(out, "encrypting:   {:.2} GB/s with Rocca-S", speed(encrypting))?;
    writeln!(out, "decrypting:   {:.2} GB/s, and the result matches the file", speed(decrypting))?;
    Ok(())
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
