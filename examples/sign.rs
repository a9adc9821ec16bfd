//! Signs and verifies a file with SPHINCS+-Haraka-128f-simple. Keys and signatures are raw bytes.
//!
//! Signing reads the message twice, so the file is held in memory.

mod common;

use anyhow::{Result, anyhow, bail, ensure};
use sphincs_haraka::{
    Generate, Haraka128fSimple, Keypair, RandomizedSigner, Signature, SigningKey, Verifier,
    VerifyingKey,
};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Set = Haraka128fSimple;

const USAGE: &str =
    "usage: sign keygen SECRET PUBLIC | sign SECRET FILE SIGNATURE | verify PUBLIC FILE SIGNATURE";

fn main() -> ExitCode {
    common::run(command)
}

fn command(arguments: &[PathBuf]) -> Result<()> {
    let Some((verb, paths)) = arguments.split_first() else { bail!(USAGE) };
    match (verb.to_str(), paths) {
        (Some("keygen"), [secret, public]) => {
            ensure!(!public.exists(), "{}: already exists", public.display());
            let key = SigningKey::<Set>::try_generate()?;
            common::write(secret, &key.to_bytes())?;
            common::write(public, &key.verifying_key().to_bytes())
        }
        (Some("sign"), [secret, file, signature]) => {
            let key: SigningKey<Set> = parse(secret, "secret key")?;
            let signed = key.try_sign_with_rng(&mut getrandom::SysRng, &common::read(file)?)?;
            common::write(signature, signed.as_ref())
        }
        (Some("verify"), [public, file, signature]) => {
            let key: VerifyingKey<Set> = parse(public, "public key")?;
            let signature: Signature<Set> = parse(signature, "signature")?;
            let verdict = key.verify(&common::read(file)?, &signature);
            ensure!(
                verdict.is_ok(),
                "{}: the signature does not match this file and key",
                file.display()
            );
            println!("{}: the signature is valid", file.display());
            Ok(())
        }
        _ => bail!(USAGE),
    }
}

fn parse<T: for<'a> TryFrom<&'a [u8]>>(path: &Path, what: &str) -> Result<T> {
    T::try_from(&common::read(path)?)
        .map_err(|_| anyhow!("{}: not a {what} of this parameter set", path.display()))
}
