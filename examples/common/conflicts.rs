//! Arguments that would make a program read nothing, or read what it writes.

use super::input::name;
use super::named::is_standard;
use anyhow::{Result, ensure};
use std::path::Path;

/// Checks the `inputs` against each other and the `output`. With none, the program prints its result.
pub(crate) fn refuse(inputs: &[&Path], output: Option<&Path>) -> Result<()> {
    let stdin = identity::of_stdin();
    let of_input = |path: &Path| if is_standard(path) { stdin } else { identity::of_path(path) };
    let stdout =
        identity::of_stdout().filter(|file| file.is_regular && output.is_none_or(is_standard));
    for (i, path) in inputs.iter().enumerate() {
        let file = of_input(path);
        ensure!(file.is_none() || file != stdout, "{}: this input is also the output", name(path));
        for other in &inputs[..i] {
            // A pipe gives its bytes once, under whatever name it is opened.
            let same_pipe = file.is_some_and(|file| !file.is_regular) && file == of_input(other);
            let name = if file == stdin { "standard input".into() } else { name(path) };
            ensure!(
                !(same_pipe || is_standard(path) && is_standard(other)),
                "{name} is named twice"
            );
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
struct Identity {
    device_and_inode: [u64; 2],
    is_regular: bool,
}

#[cfg(unix)]
mod identity {
    use super::Identity;
    use std::fs::Metadata;
    use std::io::{Result, stdin, stdout};
    use std::os::{fd::AsFd, unix::fs::MetadataExt};

    fn of(file: Result<Metadata>) -> Option<Identity> {
        let file = file.ok()?;
        Some(Identity { device_and_inode: [file.dev(), file.ino()], is_regular: file.is_file() })
    }

    fn of_open(file: impl AsFd) -> Option<Identity> {
        of(crate::common::standard::as_file(file).ok()?.metadata())
    }

    pub(super) fn of_path(path: &std::path::Path) -> Option<Identity> {
        of(path.metadata())
    }

    pub(super) fn of_stdin() -> Option<Identity> {
        of_open(stdin())
    }

    pub(super) fn of_stdout() -> Option<Identity> {
        of_open(stdout())
    }
}

/// The standard library names no file's identity here, so only the arguments are compared.
#[cfg(not(unix))]
mod identity {
    pub(super) use of_stdin as of_stdout;

    pub(super) fn of_path(_: &std::path::Path) -> Option<super::Identity> {
        None
    }

    pub(super) fn of_stdin() -> Option<super::Identity> {
        None
    }
}
