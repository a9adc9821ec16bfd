//! A key as one line of text: a label, so that nothing else is taken for a key, and then the key and a
//! check in base32.

use super::{Error, FileKey};
use aes_round::__internal::tags_match;
use base32ct::{Base32Unpadded, Encoding};
use core::str::FromStr;
use sha2::{Digest, Sha512};

const LABEL: &str = "ROCCA-SECRET-KEY-";

/// The key, followed by the three checksum bytes that detect a typing mistake.
fn with_check(key: &[u8]) -> [u8; 35] {
    let hash = Sha512::new_with_prefix(LABEL).chain_update(key).finalize();
    core::array::from_fn(|i| if i < 32 { key[i] } else { hash[i - 32] })
}

#[cfg(feature = "alloc")]
impl FileKey {
    /// The secret as `ROCCA-SECRET-KEY-` and 56 letters and digits, with no line end. `str::parse` reads it.
    pub fn to_text(&self) -> zeroize::Zeroizing<alloc::string::String> {
        use aes_round::__internal::{Depth, clearing_stack};
        clearing_stack(Depth::Single, || {
            let digits = &mut [0; 56];
            let digits =
                Base32Unpadded::encode(&with_check(self.as_bytes()), digits).expect("they fit");
            [LABEL, digits].concat().into()
        })
    }
}

impl FromStr for FileKey {
    type Err = Error;

    /// Reads what `to_text` wrote. Letter case, a byte-order mark, space, empty lines and comments, which
    /// start with `#`, make no difference. It also reads the label with 64 hex digits, which have no check.
    ///
    /// # Errors
    /// [`Error::MistypedKey`], [`Error::NotAKey`] or [`Error::SeveralKeys`]. None shows any of the text.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut outcome = Ok(());
        let key = Self::filled_by(&mut |key| outcome = decode_text(text, key));
        outcome.map(|()| key)
    }
}

fn decode_text(text: &str, key: &mut [u8; 32]) -> Result<(), Error> {
    let mut count = 0;
    for line in text.split(['\n', '\r']) {
        let is_visible = |&c: &char| !c.is_whitespace() && c != '\u{feff}';
        let mut visible = line.chars().take_while(|&c| c != '#').filter(is_visible).peekable();
        if visible.peek().is_some() {
            decode_line(visible, key)?;
            count += 1;
        }
    }
    match count {
        0 => Err(Error::NotAKey),
        1 => Ok(()),
        _ => Err(Error::SeveralKeys),
    }
}

fn decode_line(visible: impl Iterator<Item = char>, key: &mut [u8; 32]) -> Result<(), Error> {
    let (mut line, mut len) = ([0; LABEL.len() + 64], 0);
    for c in visible {
        *line.get_mut(len).ok_or(Error::NotAKey)? = c.to_ascii_lowercase().try_into().unwrap_or(0);
        len += 1;
    }
    let (label, digits) = line[..len].split_at_checked(LABEL.len()).ok_or(Error::NotAKey)?;
    match (label.eq_ignore_ascii_case(LABEL.as_bytes()), digits.len()) {
        (true, 56) => {
            let bytes = &mut [0; 35];
            Base32Unpadded::decode(digits, bytes).map_err(|_| Error::MistypedKey)?;
            key.copy_from_slice(&bytes[..32]);
            // The comparison takes whole blocks. The first bytes are the key itself, and cannot differ.
            tags_match(&with_check(key)[3..], &bytes[3..]).then_some(()).ok_or(Error::MistypedKey)
        }
        (true, 64) => base16ct::lower::decode(digits, key).map(drop).map_err(|_| Error::NotAKey),
        _ => Err(Error::NotAKey),
    }
}
