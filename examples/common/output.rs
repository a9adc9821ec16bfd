//! Output files that appear whole or not at all, and never replace a file. `-` is standard output.

use super::named::{Named, is_standard, name_of};
use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) type Output = Named<Place>;

pub(crate) enum Place {
    Standard(io::Stdout),
    /// On Linux the file has no name until it is complete, so even a killed program leaves nothing.
    File(PathBuf, AtomicWriteFile),
}

/// Starts a file that its owner alone can read. Only [`commit`] makes it appear.
pub(crate) fn create(path: &Path) -> Result<Output> {
    let name = name_of(path, "standard output");
    if is_standard(path) {
        return Ok(Named { name, inner: Place::Standard(io::stdout()) });
    }
    ensure!(path.symlink_metadata().is_err(), "{name}: already exists");
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt as _;
        use std::os::unix::fs::OpenOptionsExt as _;
        options.mode(0o600).preserve_mode(false);
    }
    let file = options.open(path).with_context(|| name.clone())?;
    Ok(Named { name, inner: Place::File(path.into(), file) })
}

/// Makes all of the files appear, or none.
pub(crate) fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let mut created = Vec::new();
    let outcome = outputs.into_iter().try_for_each(|mut output| {
        output.flush()?;
        let Place::File(path, file) = output.inner else { return Ok(()) };
        // Claiming the name first keeps the commit from replacing a file that has appeared since.
        let appear = file.sync_all().and_then(|()| File::create_new(&path)).and_then(|_| {
            created.push(path);
            file.commit()
        });
        appear.context(output.name)
    });
    if outcome.is_err() {
        created.iter().try_for_each(fs::remove_file)?;
    }
    outcome
}

/// Writes all of the files, or none.
pub(crate) fn write(files: &[(&Path, &[u8])]) -> Result<()> {
    let mut outputs: Vec<_> = files.iter().map(|(path, _)| create(path)).collect::<Result<_>>()?;
    for (output, (_, bytes)) in outputs.iter_mut().zip(files) {
        output.write_all(bytes)?;
    }
    commit(outputs)
}

impl Write for Place {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard(stdout) => stdout.write(bytes),
            Self::File(_, file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard(stdout) => stdout.flush(),
            Self::File(_, file) => file.flush(),
        }
    }
}
