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
use common::input;
use common::output::{self, Output, Readers};
use rocca::aead::Generate;
use rocca::file::{Error, FileKey};
use rocca::{KeyInit, RoccaS, stream};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use zeroize::Zeroizing;

const MAGIC: &[u8] = b"ROCCAS\0\x02";
const MAGIC_1: &[u8] = b"ROCCAS\0\x01";

/// Encrypts and decrypts files with Rocca-S.
///
/// `-` is standard input or output, and a name that starts with a dash follows `--`. An output file
/// appears only when it is complete, and never replaces a file.
///
/// An input is refused if its length or its time of modification changes while it is read. That misses
/// writes through a memory mapping.
///
/// On Linux, a killed run leaves no part of a file, if the file system has O_TMPFILE. Elsewhere, as on
/// macOS and Windows, it can leave one beside the output, named `.tmp` and six more characters. That may
/// hold plaintext or a key. On Unix only the owner can read an output; on Windows a file has the permissions of its folder.
#[derive(clap::Parser)]
#[command(name = "crypt", version, propagate_version = true)]
enum Command {
    /// Makes a random key, which is one line of text
    Keygen {
        /// A new file, or - for standard output
        key: PathBuf,
    },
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
            let line = Zeroizing::new([&FileKey::try_generate()?.to_text(), "\n"].concat());
            output::write(&[(&key, Readers::Owner, line.as_bytes())])
        }
        Command::Encrypt(files) => convert(&files, false),
        Command::Decrypt(files) => convert(&files, true),
    })
}

fn convert(files: &Files, decrypts: bool) -> Result<()> {
    if !decrypts {
        output::refuse_terminal(&files.output, "ciphertext")?;
    }
    let [key, input] = input::open([&files.key, &files.input], Some(&files.output))?;
    let (key, name) = (key::read(key, decrypts)?, input.name.clone());
    let mut output = output::create(&files.output, Readers::Owner)?;
    let input = input.with_progress(Some(&files.output));
    if decrypts {
        decrypt(&key, &name, input, &mut output)?;
    } else {
        output.write_all(MAGIC)?;
        key.encrypt(MAGIC, input, &mut output)?;
    }
    output::commit([output])
}

fn decrypt(key: &FileKey, name: &str, mut input: impl Read, output: &mut Output) -> Result<()> {
    let mut magic = Vec::new();
    input::next_piece(&mut input, &mut magic, MAGIC.len())?;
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

fn decrypt_version_1(key: &FileKey, mut input: impl Read, output: &mut Output) -> io::Result<u64> {
    let (cipher, mut prefix) = (RoccaS::new(key.as_bytes().into()), Vec::new());
    input::next_piece(&mut input, &mut prefix, 11)?;
    let prefix = prefix[..].try_into().map_err(|_| Error::Damaged)?;
    io::copy(&mut stream::Reader::new(cipher, prefix, MAGIC_1, 64 * 1024, input)?, output)
}
