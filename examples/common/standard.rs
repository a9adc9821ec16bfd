//! Standard input and output, with all of their errors.

/// The handles of the standard library take a descriptor that is open the wrong way for an empty file.
/// A `File` reports it.
#[cfg(unix)]
pub(super) fn as_file(stream: impl std::os::fd::AsFd) -> std::io::Result<std::fs::File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// Takes away the permissions of other users, if standard output is a regular file. The shell has made
/// that with the usual ones.
pub(super) fn restrict_output() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = as_file(std::io::stdout())?;
        let metadata = file.metadata()?;
        let mode = metadata.permissions().mode();
        if metadata.is_file() && mode & 0o077 != 0 {
            file.set_permissions(PermissionsExt::from_mode(mode & 0o700))?;
        }
    }
    Ok(())
}

/// A console needs the standard library's handle, which converts its text.
#[cfg(not(unix))]
pub(super) fn as_file<T>(stream: T) -> std::io::Result<T> {
    Ok(stream)
}
