//! Standard input and output, with all of their errors.

/// The handles of the standard library take a descriptor that is open the wrong way for an empty file.
/// A `File` reports it.
#[cfg(unix)]
pub(super) fn as_file(stream: impl std::os::fd::AsFd) -> std::io::Result<std::fs::File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// A console needs the standard library's handle, which converts its text.
#[cfg(not(unix))]
pub(super) fn as_file<T>(stream: T) -> std::io::Result<T> {
    Ok(stream)
}
