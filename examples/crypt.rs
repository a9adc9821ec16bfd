//! Encrypts and decrypts a file of any size in constant memory, as a stream of Rocca-S segments.
//!
//! An encrypted file is the 8 bytes `ROCCAS\0\x01`, an 11-byte random nonce prefix, and segments
//! of 64 KiB, each followed by its tag. The last segment is shorter, and may be empty. The nonce
//! prefix is random, so one key should encrypt no more than 2^28 files.

mod common;

use anyhow::{Result, bail};
use common::conflicts;
use common::input::{self, Input};
use common::named::Named;
use common::output::{self, Output};
use rocca::aead::{Generate, Key, array::Array};
use rocca::stream::{Reader, Writer};
use rocca::{KeyInit, RoccaS};
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::ExitCode;

const MAGIC: &[u8] = b"ROCCAS\0\x01";
const SEGMENT: usize = 64 * 1024;

/// Encrypts and decrypts files with Rocca-S.
///
/// `-` is standard input or output. An output file appears only when it is complete, and never
/// replaces a file. A pipe may get an authentic prefix of the plaintext before an error. A killed
/// run leaves nothing on Linux's usual file systems; elsewhere it may leave a hidden `.tmp` file.
#[derive(clap::Parser)]
#[command(name = "crypt")]
enum Command {
    /// Makes a random key of 32 bytes
    Keygen {
        #[arg(allow_hyphen_values = true)]
        key: PathBuf,
    },
    /// Encrypts INPUT
    Encrypt(Files),
    /// Checks and decrypts INPUT. A pipe may get an authentic prefix before an error
    Decrypt(Files),
}

#[derive(clap::Args)]
struct Files {
    #[arg(allow_hyphen_values = true)]
    key: PathBuf,
    /// A file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    input: PathBuf,
    /// A new file, or - for standard output
    #[arg(allow_hyphen_values = true)]
    output: PathBuf,
}

fn main() -> ExitCode {
    common::run(|command| match command {
        Command::Keygen { key } => output::write(&[(&key, &Key::<RoccaS>::try_generate()?)]),
        Command::Encrypt(files) => convert(&files, encrypt),
        Command::Decrypt(files) => convert(&files, decrypt),
    })
}

fn convert(files: &Files, direction: fn(RoccaS, Input, &mut Output) -> Result<()>) -> Result<()> {
    conflicts::refuse(&[&files.key, &files.input], Some(&files.output))?;
    let cipher = RoccaS::new(&input::read_exactly(&files.key, "key")?.into());
    let (input, mut output) = (input::open(&files.input)?, output::create(&files.output)?);
    direction(cipher, input, &mut output)?;
    output::commit([output])
}

fn encrypt(cipher: RoccaS, input: Input, output: &mut Output) -> Result<()> {
    let prefix = Array::try_generate()?;
    output.write_all(&[MAGIC, &prefix].concat())?;
    let mut writer = Writer::new(cipher, &prefix, MAGIC, SEGMENT, output)?;
    // The writer need not copy a write that has a segment for each of up to four lanes.
    io::copy(&mut BufReader::with_capacity(4 * SEGMENT, input), &mut writer)?;
    writer.finish()?;
    Ok(())
}

fn decrypt(cipher: RoccaS, mut input: Input, output: &mut Output) -> Result<()> {
    let mut header = Vec::new();
    input::next_piece(&mut input, &mut header, MAGIC.len() + 11)?;
    let Some(Ok(prefix)) = header.strip_prefix(MAGIC).map(TryInto::try_into) else {
        bail!("{}: not an encrypted file, or its header is damaged", input.name)
    };
    let inner = Reader::new(cipher, prefix, MAGIC, SEGMENT, input.inner)?;
    let reader = Named { name: input.name, inner };
    io::copy(&mut BufReader::with_capacity(4 * SEGMENT, reader), output)?;
    Ok(())
}
