//! What the command-line examples share: arguments, one-line errors and safe output files.
#![allow(dead_code, reason = "each example uses a part")]

use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tempfile::NamedTempFile;

/// Runs `command` on the arguments, and prints a failure as one line.
pub(crate) fn run(command: fn(&[PathBuf]) -> Result<()>) -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let Err(error) = command(&arguments) else { return ExitCode::SUCCESS };
    eprintln!("{}: {error:#}", env!("CARGO_CRATE_NAME"));
    ExitCode::FAILURE
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| path.display().to_string())
}

/// Creates `path`, readable by its owner alone, once `fill` has succeeded. It never replaces a file.
pub(crate) fn create(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let name = || path.display().to_string();
    anyhow::ensure!(!path.exists(), "{}: already exists", name());
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path)).with_context(name)?;
    fill(&mut file)?;
    file.as_file().sync_all().with_context(name)?;
    file.persist_noclobber(path).map_err(|error| error.error).with_context(name)?;
    Ok(())
}

/// [`create`] with given contents.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    create(path, |file| Ok(file.write_all(bytes)?))
}
