//! A key file is one line of text: a label, so that no other file is taken for a key, and 64 hex digits.

use crate::common::input;
use anyhow::{Result, bail};
use rocca::file::FileKey;
use std::path::Path;
use zeroize::Zeroizing;

const LABEL: &str = "ROCCA-SECRET-KEY-";
/// More than a key with any likely space around it.
const LONGEST: usize = 4096;

pub(crate) fn to_line(key: &FileKey) -> Result<Zeroizing<Vec<u8>>> {
    let mut line = Zeroizing::new([LABEL.as_bytes(), &[0; 64], b"\n"].concat());
    hex::encode_to_slice(key.as_bytes(), &mut line[LABEL.len()..][..64])?;
    Ok(line)
}

/// Files of version 1 were made with a bare key of 32 bytes. Any file of that length could pass for
/// one, such as a public key, so it serves only a command that `decrypts`.
pub(crate) fn read(path: &Path, decrypts: bool) -> Result<FileKey> {
    let (bytes, name) = (input::read_start(path, LONGEST + 1)?, input::name(path));
    let shape = format!("a key is one line: {LABEL} and 64 hex digits");
    let advice = "make one with `crypt keygen NEW_KEY`";
    match (from_line(&bytes), bytes[..].try_into()) {
        (Some(key), _) if bytes.len() <= LONGEST => Ok(key),
        (_, Ok(bare)) if decrypts => Ok(FileKey::from_bytes(bare)),
        (_, Ok(_)) => bail!("{name}: a bare key of 32 bytes only decrypts; {shape}; {advice}"),
        _ => bail!("{name}: not a key; {shape}; {advice}"),
    }
}

fn from_line(bytes: &[u8]) -> Option<FileKey> {
    // A byte-order mark picks the encoding, and is left out.
    let text = Zeroizing::new(encoding_rs::UTF_8.decode(bytes).0.into_owned());
    let (label, digits) = text.trim().split_at_checked(LABEL.len())?;
    let mut key = Zeroizing::new([0; 32]);
    hex::decode_to_slice(digits, &mut *key).ok()?;
    label.eq_ignore_ascii_case(LABEL).then(|| FileKey::from_bytes(&key))
}
