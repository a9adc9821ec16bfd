//! Input files. `-` is standard input.

use super::named::{Named, is_standard, name_of};
use super::{conflicts, steady::Steady};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use same_file::Handle;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::Path;
use zeroize::Zeroizing;

pub(crate) type Input = Named<Steady>;

/// Opens all the inputs of a program. With no `output`, that prints its result.
pub(crate) fn open<const N: usize>(paths: [&Path; N], output: Option<&Path>) -> Result<[Input; N]> {
    ensure!(
        paths.iter().filter(|path| is_standard(path)).count() < 2,
        "standard input is named twice"
    );
    let open = |path| {
        let stdin = || Handle::stdin()?.as_file().try_clone();
        let (name, file) = (
            name_of(path, "standard input"),
            if is_standard(path) { stdin() } else { File::open(path) },
        );
        let file = file.context(name.clone())?;
        // Reading would fail too, but a header may have been written by then.
        ensure!(!file.metadata().is_ok_and(|it| it.is_dir()), "{name}: Is a directory");
        Ok(Named { inner: Steady::new(file), name })
    };
    let inputs: Vec<_> = paths.into_iter().map(open).collect::<Result<_>>()?;
    conflicts::refuse(&inputs, output.is_none_or(is_standard))?;
    Ok(inputs.try_into().ok().expect("one for each path"))
}

impl Input {
    /// Adds a bar that shows only on a terminal, and is cleared on drop. That would erase what is typed
    /// there, or what the program writes meanwhile to an `output` that may lead there.
    pub(crate) fn with_progress(self, output: Option<&Path>) -> impl Read + use<> {
        let is_file = || {
            Handle::stdout().and_then(|out| out.as_file().metadata()).is_ok_and(|out| out.is_file())
        };
        let is_shared =
            self.inner.file.is_terminal() || output.is_some_and(is_standard) && !is_file();
        if is_shared { ProgressBar::hidden() } else { progress(self.inner.len()) }.wrap_read(self)
    }

    /// For an input that will be read twice. What comes from a pipe waits in a file with no name.
    pub(crate) fn seekable(self) -> Result<impl Read + Seek + use<>> {
        let file = if self.inner.len().is_some() {
            self.inner.file
        } else {
            let inner = tempfile::tempfile().context("a temporary file")?;
            let mut copy = Named { name: "a temporary file".into(), inner };
            io::copy(&mut self.with_progress(None), &mut copy)?;
            copy.inner.rewind()?;
            copy.inner
        };
        Ok(progress(Some(file.metadata()?.len())).wrap_read(file))
    }

    /// Reads the first `most` bytes and no further, whatever the file is. They may be a secret.
    pub(crate) fn read_start(&mut self, most: usize) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(most));
        next_piece(self, &mut bytes, most)?;
        Ok(bytes)
    }

    /// Reads a `what` of exactly `len` bytes. They may be a secret.
    pub(crate) fn read_exactly(&mut self, len: usize, what: &str) -> Result<Zeroizing<Vec<u8>>> {
        let bytes = self.read_start(len + 1)?;
        let found =
            self.inner.len().map(|len| format!("; this file has {len}")).unwrap_or_default();
        ensure!(
            bytes.len() == len,
            "{}: not a {what}, which has exactly {len} bytes{found}",
            self.name
        );
        Ok(bytes)
    }
}

fn progress(len: Option<u64>) -> ProgressBar {
    let (bar, template) = match len {
        Some(len) => (ProgressBar::new(len), "{wide_bar} {bytes}/{total_bytes} {eta}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}"),
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Replaces `buffer` with the next `len` bytes, or with all that are left.
pub(crate) fn next_piece(input: impl Read, buffer: &mut Vec<u8>, len: usize) -> io::Result<usize> {
    buffer.clear();
    input.take(len as u64).read_to_end(buffer)
}
