//! Signs and verifies a file of any size in constant memory, with SPHINCS+-Haraka-128f-simple.
//! Keys and signatures are raw bytes.

mod common;

use anyhow::{Context, Result, anyhow};
use common::{conflicts, input, output, output::Readers};
use sphincs_haraka::{Generate, Haraka128fSimple, Keypair, SigningKey, VerifyingKey};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Set = Haraka128fSimple;

/// Signs and verifies files with SPHINCS+-Haraka-128f-simple.
///
/// `-` is standard input or output, and a name that starts with a dash follows `--`. An output file
/// appears only when it is complete, and never replaces a file.
///
/// On Linux, a killed run leaves no part of a file, if the file system has O_TMPFILE. Elsewhere, as on
/// macOS and Windows, it can leave one beside the output, named `.tmp` and six more characters. That may
/// hold a secret key. On Unix only the owner can read a secret key; on Windows a file has the permissions of its folder.
#[derive(clap::Parser)]
#[command(name = "sign")]
enum Command {
    /// Makes a secret key and its public key. After an error neither file exists, but a kill can
    /// leave the public one alone
    Keygen { secret: PathBuf, public: PathBuf },
    /// Signs FILE with a secret key
    Sign(Files),
    /// Verifies FILE with a public key
    Verify(Files),
}

#[derive(clap::Args)]
struct Files {
    key: PathBuf,
    file: PathBuf,
    signature: PathBuf,
}

fn main() -> ExitCode {
    common::run(|command| match command {
        Command::Keygen { secret, public } => keygen(&secret, &public),
        Command::Sign(files) => sign(&files),
        Command::Verify(files) => verify(&files),
    })
}

fn keygen(secret: &Path, public: &Path) -> Result<()> {
    let key = SigningKey::<Set>::try_generate()?;
    output::write(&[
        (secret, Readers::Owner, &key.to_bytes()),
        (public, Readers::All, &key.verifying_key().to_bytes()),
    ])
}

fn sign(Files { key, file, signature }: &Files) -> Result<()> {
    conflicts::refuse(&[key, file], Some(signature))?;
    let secret = SigningKey::<Set>::try_from(&input::read_exactly::<64>(key, "secret key")?[..])
        .map_err(|_| anyhow!("{}: not a secret key of this parameter set", input::name(key)))?;
    // An output that cannot be made should be refused before the long work.
    let mut output = output::create(signature, Readers::All)?;
    let signed =
        secret.sign_reader_with_rng(&mut getrandom::SysRng, &mut input::open_seekable(file)?);
    output.write_all(signed.with_context(|| input::name(file))?.as_ref())?;
    output::commit([output])
}

fn verify(Files { key, file, signature }: &Files) -> Result<()> {
    conflicts::refuse(&[key, file, signature], None)?;
    let key = VerifyingKey::<Set>::from(input::read_exactly(key, "public key")?);
    let signature = input::read_exactly::<17088>(signature, "signature")?;
    let mut verifier = key.verify_stream(&signature)?;
    io::copy(&mut BufReader::with_capacity(64 * 1024, input::open(file)?), &mut verifier)?;
    let name = input::name(file);
    verifier
        .finalize_and_verify()
        .map_err(|_| anyhow!("{name}: the signature does not match this file and key"))?;
    common::say(format_args!("{name}: the signature is valid"))
}
