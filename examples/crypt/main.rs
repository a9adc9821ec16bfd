//! Encrypts and decrypts a file of any size in constant memory.
//!
//! An encrypted file is the 8 bytes `ROCCAS\0\x02`, and then a sealed file of `rocca::file` whose
//! context is those 8 bytes.
//!
//! Files of version 1 only decrypt. They are `ROCCAS\0\x01`, a nonce prefix of 11 bytes, and a
//! `rocca::stream` with segments of 64 KiB, whose associated data is the first 8 bytes.

#[path = "../common/mod.rs"]
mod common;
mod key;

use anyhow::{Result, anyhow, bail};
use common::conflicts;
use common::input::{self, Input};
use common::output::{self, Output, Readers};
use rocca::aead::Generate;
use rocca::file::{CHUNK_LEN, Error, FileKey};
use rocca::{KeyInit, RoccaS, stream};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const MAGIC: &[u8] = b"ROCCAS\0\x02";
const MAGIC_1: &[u8] = b"ROCCAS\0\x01";
const FIRST_PIECE: usize = 4 * CHUNK_LEN;

/// Encrypts and decrypts files with Rocca-S.
///
/// `-` is standard input or output, and a name that starts with a dash follows `--`. An output file
/// appears only when it is complete, and never replaces a file.
///
/// On Linux, a killed run leaves no part of a file, if the file system has O_TMPFILE. Elsewhere, as on
/// macOS and Windows, it can leave one beside the output, named `.tmp` and six more characters. That may
/// hold plaintext or a key. On Unix only the owner can read an output; on Windows a file has the permissions of its folder.
#[derive(clap::Parser)]
#[command(name = "crypt")]
enum Command {
    /// Makes a random key, which is one line of text
    Keygen { key: PathBuf },
    /// Encrypts INPUT
    Encrypt(Files),
    /// Checks and decrypts INPUT. A pipe may get an authentic prefix before an error
    Decrypt(Files),
}

#[derive(clap::Args)]
struct Files {
    /// A file from keygen
    key: PathBuf,
    /// A file, or - for standard input
    input: PathBuf,
    /// A new file, or - for standard output
    output: PathBuf,
}

fn main() -> ExitCode {
    common::run(|command| match command {
        Command::Keygen { key } => {
            output::write(&[(&key, Readers::Owner, &key::to_line(&FileKey::try_generate()?)?)])
        }
        Command::Encrypt(files) => convert(&files, false),
        Command::Decrypt(files) => convert(&files, true),
    })
}

fn convert(files: &Files, decrypts: bool) -> Result<()> {
    conflicts::refuse(&[&files.key, &files.input], Some(&files.output))?;
    let key = key::read(&files.key, decrypts)?;
    let (mut input, mut output) =
        (input::open(&files.input)?, output::create(&files.output, Readers::Owner)?);
    let direction = if decrypts { decrypt } else { encrypt };
    direction(&key, &mut input, &mut output)?;
    drop(input);
    output::commit([output])
}

fn encrypt(key: &FileKey, input: &mut Input, output: &mut Output) -> Result<()> {
    // An input that cannot be read must fail before anything is written.
    let first = input::read_start_of(input, FIRST_PIECE)?;
    let rest = input.take(if first.len() < FIRST_PIECE { 0 } else { u64::MAX });
    output.write_all(MAGIC)?;
    key.encrypt(MAGIC, first.chain(rest), output)?;
    Ok(())
}

fn decrypt(key: &FileKey, input: &mut Input, output: &mut Output) -> Result<()> {
    let (mut magic, name) = (Vec::new(), input.name.clone());
    input::next_piece(input, &mut magic, MAGIC.len())?;
    let (outcome, damage) = match &magic[..] {
        MAGIC => (key.decrypt(MAGIC, input, output), "the file is damaged or truncated"),
        MAGIC_1 => {
            (decrypt_version_1(key, input, output), "the key is wrong, or the file is damaged")
        }
        _ => bail!("{name}: not an encrypted file, or its header is damaged"),
    };
    outcome.map(drop).map_err(|error| match error.downcast() {
        Ok(Error::WrongKey) => anyhow!("{name}: wrong key, or a changed header"),
        Ok(_) => anyhow!("{name}: {damage}"),
        Err(of_a_file) => of_a_file.into(),
    })
}

fn decrypt_version_1(key: &FileKey, input: &mut Input, output: &mut Output) -> io::Result<u64> {
    let (cipher, mut prefix) = (RoccaS::new(key.as_bytes().into()), Vec::new());
    input::next_piece(input, &mut prefix, 11)?;
    let prefix = prefix[..].try_into().map_err(|_| Error::Damaged)?;
    io::copy(&mut stream::Reader::new(cipher, prefix, MAGIC_1, 64 * 1024, input)?, output)
}
