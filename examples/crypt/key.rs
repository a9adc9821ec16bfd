//! A key file holds the text of a `FileKey`.

use crate::common::input::Input;
use anyhow::{Result, bail};
use rocca::file::{Error, FileKey};
use zeroize::Zeroizing;

/// More than a key with any likely comments around it.
const LONGEST: usize = 64 * 1024;
const ADVICE: &str = "make one with `crypt keygen NEW_KEY`";

/// Files of version 1 were made with a bare key of 32 bytes. Any file of that length could pass for
/// one, such as a public key, so it serves only a command that `decrypts`.
pub(crate) fn read(mut file: Input, decrypts: bool) -> Result<FileKey> {
    let (bytes, name) = (file.read_start(LONGEST + 1)?, file.name);
    // A byte-order mark picks the encoding.
    let text = Zeroizing::new(encoding_rs::UTF_8.decode(&bytes).0.into_owned());
    let parsed = if bytes.len() <= LONGEST { text.parse() } else { Err(Error::NotAKey) };
    match (parsed, FileKey::try_from(&bytes[..])) {
        (Ok(key), _) => Ok(key),
        (_, Ok(bare)) if decrypts => Ok(bare),
        (Err(error), Ok(_)) => bail!("{name}: 32 bare bytes only decrypt; {error}; {ADVICE}"),
        // A new key opens no old file, and is no cure for a typing mistake.
        (Err(error @ Error::NotAKey), _) if !decrypts => bail!("{name}: {error}; {ADVICE}"),
        (Err(error), _) => bail!("{name}: {error}"),
    }
}
