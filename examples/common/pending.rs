//! A file that gets its name only when it is complete.

use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub(crate) enum Pending {
    /// A kill leaves the whole file or nothing, and a rename of its folder does no harm.
    #[cfg(target_os = "linux")]
    Unnamed(super::unnamed::Unnamed),
    /// For other systems, and for file systems such as NFS and FAT. A kill can leave the temporary
    /// file behind, and a rename of its folder is an error.
    Temporary { file: File, temporary: Option<TempPath>, path: PathBuf },
}

impl Pending {
    pub(super) fn create(path: &Path, _mode: u32) -> Result<Self> {
        // `file_name` overlooks a final slash or dot, which only a folder can have.
        let is_last = |name: &&std::ffi::OsStr| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        };
        let (Some(folder), Some(_name)) = (path.parent(), path.file_name().filter(is_last)) else {
            return Err(Error::new(ErrorKind::InvalidInput, "not the name of a file"));
        };
        let folder = Path::new(".").join(folder);
        #[cfg(target_os = "linux")]
        if let Some(file) = super::unnamed::Unnamed::create(&folder, _name, _mode)? {
            return Ok(Self::Unnamed(file));
        }
        let builder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(_mode));
        let (file, temporary) = builder.tempfile_in(folder)?.into_parts();
        Ok(Self::Temporary { file, temporary: Some(temporary), path: path.into() })
    }

    pub(super) fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(unnamed) => &unnamed.file,
            Self::Temporary { file, .. } => file,
        }
    }

    /// Gives the file its name, unless another has taken that since.
    pub(super) fn publish(&mut self) -> Result<()> {
        self.file().sync_all()?;
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(unnamed) => unnamed.link(),
            Self::Temporary { temporary, path, .. } => {
                Ok(temporary.take().ok_or(ErrorKind::AlreadyExists)?.persist_noclobber(path)?)
            }
        }
    }

    /// Undoes [`publish`](Self::publish).
    pub(super) fn withdraw(&self) -> Result<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(unnamed) => unnamed.unlink(),
            Self::Temporary { path, .. } => fs::remove_file(path),
        }
    }
}
