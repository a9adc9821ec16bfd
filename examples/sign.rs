//! Signs and verifies a file of any size in constant memory, with SPHINCS+-Haraka-128f-simple.
//! Keys and signatures are raw bytes.

mod common;

use anyhow::{Context, Result, anyhow};
use common::{input, output};
use sphincs_haraka::{Generate, Haraka128fSimple, Keypair, SigningKey, VerifyingKey};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Set = Haraka128fSimple;

/// Signs and verifies files with SPHINCS+-Haraka-128f-simple.
///
/// `-` is standard input or output. An output file appears only when it is complete, and never
/// replaces a file.
#[derive(clap::Parser)]
#[command(name = "sign")]
enum Command {
    /// Makes a secret key and its public key: both files, or neither
    Keygen {
        #[arg(allow_hyphen_values = true)]
        secret: PathBuf,
        #[arg(allow_hyphen_values = true)]
        public: PathBuf,
    },
    /// Signs FILE with a secret key
    Sign(Files),
    /// Verifies FILE with a public key
    Verify(Files),
}

#[derive(clap::Args)]
struct Files {
    #[arg(allow_hyphen_values = true)]
    key: PathBuf,
    #[arg(allow_hyphen_values = true)]
    file: PathBuf,
    #[arg(allow_hyphen_values = true)]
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
    output::write(&[(secret, &key.to_bytes()), (public, &key.verifying_key().to_bytes())])
}

fn sign(Files { key, file, signature }: &Files) -> Result<()> {
    let secret = SigningKey::<Set>::try_from(&input::read_exactly::<64>(key, "secret key")?[..])
        .map_err(|_| anyhow!("{}: not a secret key of this parameter set", input::name(key)))?;
    // An output that cannot be made should be refused before the long work.
    let mut output = output::create(signature)?;
    let signed =
        secret.sign_reader_with_rng(&mut getrandom::SysRng, &mut input::open_seekable(file)?);
    std::io::Write::write_all(&mut output, signed.with_context(|| input::name(file))?.as_ref())?;
    output::commit([output])
}

fn verify(Files { key, file, signature }: &Files) -> Result<()> {
    let key = VerifyingKey::<Set>::from(input::read_exactly(key, "public key")?);
    let signature = input::read_exactly::<17088>(signature, "signature")?;
    let mut verifier = key.verify_stream(&signature)?;
    let (mut message, mut piece) = (input::open(file)?, Vec::new());
    while input::next_piece(&mut message, &mut piece, 64 * 1024)? > 0 {
        verifier.update(&piece);
    }
    drop(message);
    let name = input::name(file);
    verifier
        .finalize_and_verify()
        .map_err(|_| anyhow!("{name}: the signature does not match this file and key"))?;
    common::say(format_args!("{name}: the signature is valid"))
}
