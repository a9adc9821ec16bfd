//! Signs and verifies a file of any size in constant memory, with SPHINCS+-Haraka-128f-simple.
//! Keys and signatures are raw bytes.

mod common;

use anyhow::{Context, Result, anyhow};
use common::{input, output, output::Readers};
use sphincs_haraka::{Generate, Haraka128fSimple, Keypair, SigningKey, VerifyingKey};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use zeroize::Zeroizing;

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
#[command(name = "sign", version, propagate_version = true)]
enum Command {
    /// Makes a secret key and its public key. After an error neither file exists, but a kill can
    /// leave the public one alone
    Keygen {
        /// A new file for the secret key
        secret: PathBuf,
        /// A new file for the public key
        public: PathBuf,
    },
    /// Signs FILE with a secret key. It reads FILE twice, so it first copies a pipe to a temporary file,
    /// in the clear. That file has no name, and lies in the system's temporary folder
    Sign(Files),
    /// Verifies FILE with a public key. FILE is refused if its length or its time of modification changes
    /// while it is read. That misses writes through a memory mapping
    Verify(Files),
}

#[derive(clap::Args)]
struct Files {
    /// A file from keygen: the secret key to sign, or the public key to verify
    key: PathBuf,
    /// The signed file, or - for standard input
    file: PathBuf,
    /// The signature, which sign writes as a new file and verify reads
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
    [secret, public].into_iter().try_for_each(|path| output::refuse_terminal(path, "a key"))?;
    let key = SigningKey::<Set>::try_generate()?;
    output::write(&[
        (secret, Readers::Owner, &*Zeroizing::new(key.to_bytes())),
        (public, Readers::All, &key.verifying_key().to_bytes()),
    ])
}

fn sign(Files { key, file, signature }: &Files) -> Result<()> {
    output::refuse_terminal(signature, "a signature")?;
    let [mut key, file] = input::open([key, file], Some(signature))?;
    let secret = SigningKey::<Set>::try_from(&key.read_exactly(64, "secret key")?[..])
        .map_err(|_| anyhow!("{}: not a secret key of this parameter set", key.name))?;
    // An output that cannot be made should be refused before the long work.
    let (mut output, name) = (output::create(signature, Readers::All)?, file.name.clone());
    let signed = secret.sign_reader_with_rng(&mut getrandom::SysRng, &mut file.seekable()?);
    output.write_all(signed.context(name)?.as_ref())?;
    output::commit([output])
}

fn verify(Files { key, file, signature }: &Files) -> Result<()> {
    let [mut key, file, mut signature] = input::open([key, file, signature], None)?;
    let key = VerifyingKey::<Set>::try_from(&key.read_exactly(32, "public key")?[..])?;
    let signature = signature.read_exactly(17088, "signature")?;
    let (mut verifier, name) = (key.verify_stream(&signature)?, file.name.clone());
    io::copy(&mut BufReader::with_capacity(64 * 1024, file.with_progress(None)), &mut verifier)?;
    verifier
        .finalize_and_verify()
        .map_err(|_| anyhow!("{name}: the signature does not match this file and key"))?;
    common::say(format_args!("{name}: the signature is valid"))
}
