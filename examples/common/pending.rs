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
        let synced = self.file().sync_all();
        let (temporary, path) = match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(unnamed) => return synced.and_then(|()| unnamed.link()),
            Self::Temporary { temporary, path, .. } => (temporary.take().expect("it is new"), path),
        };
        let (error, temporary) = match synced {
            Err(error) if is_unsupported(&error) => (error, temporary),
            // After a full disk or an I/O error the file may be incomplete, so it is deleted.
            Err(error) => return Err(error),
            Ok(()) => match temporary.persist_noclobber(&path) {
                Err(refusal) if refusal.error.kind() != ErrorKind::AlreadyExists => {
                    (refusal.error, refusal.path)
                }
                outcome => return Ok(outcome.map(|()| sync_folder_of(path))?),
            },
        };
        // SMB and FUSE volumes may not support either call, and the work should not be lost.
        Err(Error::other(format!("{error}; the output is kept as {}", temporary.keep()?.display())))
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

/// POSIX has `fsync` report this as `EINVAL`.
fn is_unsupported(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Makes a new name outlast a power cut. That is not possible on Windows, or in a folder that we may not read.
fn sync_folder_of(path: &Path) {
    _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
}
