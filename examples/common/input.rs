//! Input files. `-` is standard input.

use super::named::{Named, is_standard, name_of};
use super::steady::Steady;
use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::Path;
use zeroize::Zeroizing;

pub(crate) type Input = Named<Box<dyn Read>>;

pub(crate) fn name(path: &Path) -> String {
    name_of(path, "standard input")
}

/// A bar that shows only on a terminal, and leaves nothing behind.
fn progress(len: Option<u64>) -> ProgressBar {
    let (bar, template) = match len {
        Some(len) => (ProgressBar::new(len), "{wide_bar} {bytes}/{total_bytes} {eta}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Opens `path`, and gives its length if it has one.
fn open_quietly(path: &Path) -> Result<(Input, Option<u64>)> {
    let name = name(path);
    #[cfg(not(unix))]
    if is_standard(path) {
        return Ok((Named { name, inner: Box::new(io::stdin()) }, None));
    }
    let file = match path {
        #[cfg(unix)]
        _ if is_standard(path) => super::standard::as_file(io::stdin()),
        _ => File::open(path),
    };
    let file = file.with_context(|| name.clone())?;
    Ok(match file.metadata().ok().filter(Metadata::is_file) {
        Some(found) => {
            (Named { name, inner: Box::new(Steady::new(file, &found)) }, Some(found.len()))
        }
        None => (Named { name, inner: Box::new(file) }, None),
    })
}

/// Opens an input of any size, with a progress bar.
pub(crate) fn open(path: &Path) -> Result<Input> {
    let (Named { name, inner }, len) = open_quietly(path)?;
    Ok(Named { name, inner: Box::new(progress(len).wrap_read(inner)) })
}

/// Opens an input that will be read twice. What comes from a pipe waits in a file with no name.
pub(crate) fn open_seekable(path: &Path) -> Result<impl Read + Seek + use<>> {
    let file = if !is_standard(path) && path.is_file() {
        File::open(path).with_context(|| name(path))?
    } else {
        let inner = tempfile::tempfile().context("a temporary file")?;
        let mut copy = Named { name: "a temporary file".into(), inner };
        io::copy(&mut open(path)?, &mut copy)?;
        copy.inner.rewind()?;
        copy.inner
    };
    Ok(progress(Some(file.metadata()?.len())).wrap_read(file))
}

/// Reads the first `most` bytes and no further, whatever the file is.
pub(crate) fn read_start(path: &Path, most: usize) -> Result<Zeroizing<Vec<u8>>> {
    read_start_of(&mut open_quietly(path)?.0, most)
}

/// The same of an open input. They may be a secret.
pub(crate) fn read_start_of(input: &mut Input, most: usize) -> Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(most));
    next_piece(input, &mut bytes, most)?;
    Ok(bytes)
}

/// Reads a `what` of exactly `N` bytes.
pub(crate) fn read_exactly<const N: usize>(path: &Path, what: &str) -> Result<[u8; N]> {
    read_start(path, N + 1)?[..].try_into().map_err(|_| {
        let file = path.metadata().ok().filter(|file| file.is_file() && !is_standard(path));
        let found = file.map(|file| format!("; this file has {}", file.len())).unwrap_or_default();
        anyhow!("{}: not a {what}, which has exactly {N} bytes{found}", name(path))
    })
}

/// Replaces `buffer` with the next `len` bytes, or with all that are left.
pub(crate) fn next_piece(
    input: &mut dyn Read,
    buffer: &mut Vec<u8>,
    len: usize,
) -> io::Result<usize> {
    buffer.clear();
    input.take(len as u64).read_to_end(buffer)
}
