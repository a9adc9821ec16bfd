//! Linux's files with no name. One system call links such a file to its final name.

use rustix::fs::{AtFlags, CWD, Mode, OFlags, fsync, linkat, open, openat, unlinkat};
use rustix::io::Errno;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Result;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

const OPEN_FILES: &str = "/proc/self/fd";

pub(crate) struct Unnamed {
    pub(super) file: File,
    /// It stays the same folder if it is renamed.
    folder: OwnedFd,
    name: OsString,
}

impl Unnamed {
    /// Gives `None` if the file system has no such files, or if they could not be linked.
    pub(super) fn create(folder: &Path, name: &OsStr, mode: u32) -> Result<Option<Self>> {
        let folder = open(folder, OFlags::PATH | OFlags::DIRECTORY, Mode::empty())?;
        match openat(&folder, ".", OFlags::TMPFILE | OFlags::WRONLY, Mode::from_raw_mode(mode)) {
            Err(Errno::OPNOTSUPP | Errno::ISDIR) => Ok(None),
            Ok(_) if !Path::new(OPEN_FILES).exists() => Ok(None),
            file => Ok(Some(Self { file: file?.into(), folder, name: name.into() })),
        }
    }

    /// Fails if the name is taken.
    pub(super) fn link(&self) -> Result<()> {
        let file = format!("{OPEN_FILES}/{}", self.file.as_raw_fd());
        linkat(CWD, file, &self.folder, &self.name, AtFlags::SYMLINK_FOLLOW)?;
        // The name should outlast a power cut. A folder that we may not read cannot be synced.
        _ = openat(&self.folder, ".", OFlags::RDONLY, Mode::empty()).and_then(fsync);
        Ok(())
    }

    pub(super) fn unlink(&self) -> Result<()> {
        Ok(unlinkat(&self.folder, &self.name, AtFlags::empty())?)
    }
}
