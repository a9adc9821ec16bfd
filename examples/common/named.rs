//! A reader or writer whose errors say which file it is.

use std::io::{Error, Read, Result, Write};
use std::path::Path;

pub(crate) struct Named<T> {
    pub(crate) name: String,
    pub(crate) inner: T,
}

/// Whether `path` stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call `path`. `standard` is the name of `-`.
pub(crate) fn name_of(path: &Path, standard: &str) -> String {
    if is_standard(path) { standard.into() } else { path.display().to_string() }
}

fn blame(name: &str) -> impl Fn(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{name}: {error}"))
}

impl<T: Read> Read for Named<T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.inner.read(buffer).map_err(blame(&self.name))
    }
}

impl<T: Write> Write for Named<T> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.inner.write(bytes).map_err(blame(&self.name))
    }

    fn flush(&mut self) -> Result<()> {
        self.inner.flush().map_err(blame(&self.name))
    }
}
