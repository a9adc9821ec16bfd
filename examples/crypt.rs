//! Encrypts and decrypts a file of any size in constant memory, with Rocca-S in `aead-stream`.
//!
//! An encrypted file is the 8 bytes `ROCCAS\0\x01`, an 11-byte random nonce prefix, and segments
//! of 64 KiB, each followed by its tag. The last segment is shorter, and may be empty. The nonce
//! prefix is random, so one key should encrypt no more than 2^28 files.

mod common;

use aead_stream::{DecryptorBE32, EncryptorBE32};
use anyhow::{Context, Result, bail, ensure};
use rocca::RoccaS;
use rocca::aead::{Generate, Key, array::Array};
use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const USAGE: &str = "usage: crypt keygen KEY | encrypt KEY INPUT OUTPUT | decrypt KEY INPUT OUTPUT";
const MAGIC: &[u8] = b"ROCCAS\0\x01";
const SEGMENT: usize = 64 * 1024;
const TAG: usize = 32;

fn main() -> ExitCode {
    common::run(command)
}

fn command(arguments: &[PathBuf]) -> Result<()> {
    let Some((verb, paths)) = arguments.split_first() else { bail!(USAGE) };
    let (direction, key, input, output): (fn(_, _, &mut dyn Write) -> _, _, _, _) =
        match (verb.to_str(), paths) {
            (Some("keygen"), [key]) => return common::write(key, &Key::<RoccaS>::try_generate()?),
            (Some("encrypt"), [key, input, output]) => (encrypt, key, input, output),
            (Some("decrypt"), [key, input, output]) => (decrypt, key, input, output),
            _ => bail!(USAGE),
        };
    let Ok(key) = common::read(key)?[..].try_into() else {
        bail!("{}: a key is exactly 32 bytes", key.display())
    };
    let name = || input.display().to_string();
    let file = File::open(input).with_context(name)?;
    // The output appears only after the last segment has been checked.
    common::create(output, |output| direction(key, file, output).with_context(name))
}

/// Reads `len` bytes, or to the end. Returns whether it got them all.
fn fill(buffer: &mut Vec<u8>, input: &mut File, len: usize) -> Result<bool> {
    buffer.clear();
    Ok(input.take(len as u64).read_to_end(buffer)? == len)
}

fn encrypt(key: Key<RoccaS>, mut input: File, output: &mut dyn Write) -> Result<()> {
    let prefix = Array::try_generate()?;
    let mut stream = EncryptorBE32::<RoccaS>::new(&key, &prefix);
    output.write_all(&[MAGIC, &prefix].concat())?;
    let mut buffer = Vec::new();
    while fill(&mut buffer, &mut input, SEGMENT)? {
        stream.encrypt_next_in_place(MAGIC, &mut buffer).context("too long for one stream")?;
        output.write_all(&buffer)?;
    }
    stream.encrypt_last_in_place(MAGIC, &mut buffer)?;
    Ok(output.write_all(&buffer)?)
}

fn decrypt(key: Key<RoccaS>, mut input: File, output: &mut dyn Write) -> Result<()> {
    const REFUSED: &str = "the key is wrong, or the file is truncated or changed";
    let mut buffer = Vec::new();
    let whole = fill(&mut buffer, &mut input, MAGIC.len() + 11)?;
    ensure!(whole && buffer.starts_with(MAGIC), "not an encrypted file, or its header is damaged");
    let mut stream = DecryptorBE32::<RoccaS>::new(&key, buffer[MAGIC.len()..].try_into()?);
    while fill(&mut buffer, &mut input, SEGMENT + TAG)? {
        stream.decrypt_next_in_place(MAGIC, &mut buffer).ok().context(REFUSED)?;
        output.write_all(&buffer)?;
    }
    stream.decrypt_last_in_place(MAGIC, &mut buffer).ok().context(REFUSED)?;
    Ok(output.write_all(&buffer)?)
}
