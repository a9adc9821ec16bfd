//! Output files that appear whole or not at all, and never replace a file. `-` is standard output.

use super::named::{Named, is_standard, name_of};
use super::pending::Pending;
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

pub(crate) type Output = Named<Place>;

pub(crate) enum Place {
    Standard(Box<dyn Write>),
    File(Pending),
}

/// Who may read a new file, as its mode on Unix. The umask applies too.
#[derive(Clone, Copy)]
pub(crate) enum Readers {
    Owner = 0o600,
    All = 0o644,
}

/// Refuses to put `what`, which is not text, on the screen.
pub(crate) fn refuse_terminal(path: &Path, what: &str) -> Result<()> {
    let is_terminal = is_standard(path) && io::stdout().is_terminal();
    ensure!(!is_terminal, "standard output is a terminal, and {what} is binary; redirect it");
    Ok(())
}

/// Starts a file. Only [`commit`] makes it appear.
pub(crate) fn create(path: &Path, readers: Readers) -> Result<Output> {
    let name = name_of(path, "standard output");
    if is_standard(path) {
        let stdout = super::standard::as_file(io::stdout()).with_context(|| name.clone())?;
        return Ok(Named { name, inner: Place::Standard(Box::new(stdout)) });
    }
    // A name that cannot be used should be refused before the long work.
    match path.symlink_metadata() {
        Ok(_) if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) => {
            bail!("{name}: a device or pipe; give - as the output, and redirect it")
        }
        Ok(_) => bail!("{name}: already exists"),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error).context(name),
    }
    let file = Pending::create(path, readers as u32).with_context(|| name.clone())?;
    Ok(Named { name, inner: Place::File(file) })
}

/// Makes all of the files appear, or none if there is an error.
///
/// The first appears last, so a kill cannot leave it without the others.
pub(crate) fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let mut files = Vec::new();
    for mut output in outputs {
        output.flush()?;
        if let Place::File(file) = output.inner {
            files.push(Named { name: output.name, inner: file });
        }
    }
    for i in (0..files.len()).rev() {
        if let Err(error) = files[i].inner.publish() {
            files[i + 1..].iter().try_for_each(|file| file.inner.withdraw())?;
            return Err(error).context(files[i].name.clone());
        }
    }
    Ok(())
}

/// Writes all of the files, or none.
pub(crate) fn write(files: &[(&Path, Readers, &[u8])]) -> Result<()> {
    let mut outputs: Vec<_> =
        files.iter().map(|&(path, readers, _)| create(path, readers)).collect::<Result<_>>()?;
    for (output, (path, readers, bytes)) in outputs.iter_mut().zip(files) {
        if is_standard(path) && matches!(readers, Readers::Owner) {
            super::standard::restrict_output().context("standard output cannot be made private")?;
        }
        output.write_all(bytes)?;
    }
    commit(outputs)
}

impl Write for Place {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(stdout) => stdout.write(bytes),
            Self::File(pending) => pending.file().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Standard(stdout) = self { stdout.flush() } else { Ok(()) }
    }
}
