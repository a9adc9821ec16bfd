//! A key as one line of text: a label, so that nothing else is taken for a key, and 64 hex digits.

use super::{Error, FileKey};
use core::str::FromStr;

const LABEL: &str = "ROCCA-SECRET-KEY-";
const LEN: usize = LABEL.len() + 64;

#[cfg(feature = "alloc")]
impl FileKey {
    /// The secret as `ROCCA-SECRET-KEY-` and 64 hex digits, with no line end. `str::parse` reads it.
    pub fn to_text(&self) -> zeroize::Zeroizing<alloc::string::String> {
        use aes_round::__internal::{Depth, clearing_stack};
        clearing_stack(Depth::Single, || {
            let digits = &mut [0; 64];
            let digits = base16ct::lower::encode_str(self.as_bytes(), digits).expect("they fit");
            [LABEL, digits].concat().into()
        })
    }
}

impl FromStr for FileKey {
    type Err = Error;

    /// Reads what `to_text` wrote. Letter case, a byte-order mark, space, empty lines and comments, which
    /// start with `#`, make no difference.
    ///
    /// # Errors
    /// [`Error::NotAKey`] or [`Error::SeveralKeys`]. Neither shows any of the text.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut outcome = Ok(());
        let key = Self::filled_by(&mut |key| outcome = decode_text(text, key));
        outcome.map(|()| key)
    }
}

fn decode_text(text: &str, key: &mut [u8; 32]) -> Result<(), Error> {
    let mut count = 0;
    for line in text.split(['\n', '\r']) {
        let is_ink = |&c: &char| !c.is_whitespace() && c != '\u{feff}';
        let mut ink = line.chars().take_while(|&c| c != '#').filter(is_ink).peekable();
        if ink.peek().is_some() {
            decode_line(ink, key).ok_or(Error::NotAKey)?;
            count += 1;
        }
    }
    match count {
        0 => Err(Error::NotAKey),
        1 => Ok(()),
        _ => Err(Error::SeveralKeys),
    }
}

fn decode_line(mut ink: impl Iterator<Item = char>, key: &mut [u8; 32]) -> Option<()> {
    let mut line = [0; LEN];
    for byte in &mut line {
        *byte = ink.next()?.try_into().ok()?;
    }
    let (label, digits) = line.split_at(LABEL.len());
    base16ct::mixed::decode(digits, key).ok()?;
    (label.eq_ignore_ascii_case(LABEL.as_bytes()) && ink.next().is_none()).then_some(())
}
