//! Keys as text and as slices.

use super::*;

const TEXT: &str =
    "ROCCA-SECRET-KEY-000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

#[test]
fn a_key_reads_as_people_save_it() {
    assert_eq!(*key().to_text(), TEXT);
    for text in [
        TEXT.into(),
        TEXT.to_uppercase(),
        TEXT.to_lowercase(),
        format!("\u{feff}{TEXT}\r\n"),
        format!("\u{feff}# laptop\r\n\r\n \t{TEXT}\u{a0}\n  # {TEXT}\n"),
        format!("# naïve\r{TEXT} # laptop\r"),
        TEXT.replace("1f", " 1f"),
    ] {
        assert_eq!(text.parse::<FileKey>().unwrap().as_bytes(), key().as_bytes(), "{text:?}");
    }
}

#[test]
fn what_is_no_key_is_refused_and_not_shown() {
    let mut texts = vec![
        format!("{TEXT}0"),
        format!("#{TEXT}"),
        format!("laptop\n{TEXT}"),
        TEXT[17..].into(),
        TEXT.replace("SECRET", "PUBLIC"),
    ];
    texts.extend(["1g", "1é", "1\u{166}"].map(|digits| TEXT.replace("1f", digits)));
    texts.extend((0..TEXT.len()).map(|len| TEXT[..len].into()));
    for text in texts {
        assert_eq!(text.parse::<FileKey>().unwrap_err(), Error::NotAKey, "{text:?}");
    }
    assert_eq!(format!("{TEXT}\n{TEXT}").parse::<FileKey>().unwrap_err(), Error::SeveralKeys);
    for error in [Error::NotAKey, Error::SeveralKeys] {
        assert!(error.to_string().ends_with("ROCCA-SECRET-KEY- and 64 hex digits"));
    }
}

#[test]
fn a_slice_is_a_key_only_with_32_bytes() {
    assert_eq!(FileKey::try_from(&[7; 32][..]).unwrap().as_bytes(), &[7; 32]);
    for len in [0, 31, 33] {
        assert_eq!(FileKey::try_from(&[7; 33][..len]).unwrap_err(), Error::BadKeyLen);
    }
}
