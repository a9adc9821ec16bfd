//! Keys as text and as slices.

use super::*;

const TEXT: &str = "ROCCA-SECRET-KEY-aaaqeayeaudaocajbifqydiob4ibceqtcqkrmfyydenbwha5dyprd7xy";
const HEX: &str =
    "ROCCA-SECRET-KEY-000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

#[test]
fn a_key_reads_as_people_save_it() {
    assert_eq!(*key().to_text(), TEXT);
    for line in [TEXT, HEX] {
        for text in [
            line.into(),
            line.to_uppercase(),
            line.to_lowercase(),
            format!("\u{feff}{line}\r\n"),
            format!("\u{feff}# laptop\r\n\r\n \t{line}\u{a0}\n  # {line}\n"),
            format!("# naïve\r{line} # laptop\r"),
            format!("{} {}", &line[..40], &line[40..]),
        ] {
            assert_eq!(text.parse::<FileKey>().unwrap().as_bytes(), key().as_bytes(), "{text:?}");
        }
    }
}

#[test]
fn any_one_wrong_character_shows() {
    for at in 17..TEXT.len() {
        for wrong in ('a'..='z')
            .chain('0'..='9')
            .chain(['é', '\u{161}'])
            .filter(|&c| !TEXT[at..].starts_with(c))
        {
            let text = format!("{}{wrong}{}", &TEXT[..at], &TEXT[at + 1..]);
            assert_eq!(text.parse::<FileKey>().unwrap_err(), Error::MistypedKey, "{text}");
        }
    }
    assert!(Error::MistypedKey.to_string().contains("mistyped"));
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
    texts.extend(["1g", "1é", "1\u{166}"].map(|digits| HEX.replace("1f", digits)));
    texts.extend((0..TEXT.len()).map(|len| TEXT[..len].into()));
    for text in texts {
        assert_eq!(text.parse::<FileKey>().unwrap_err(), Error::NotAKey, "{text:?}");
    }
    assert_eq!(format!("{TEXT}\n{TEXT}").parse::<FileKey>().unwrap_err(), Error::SeveralKeys);
}

#[test]
fn a_slice_is_a_key_only_with_32_bytes() {
    assert_eq!(FileKey::try_from(&[7; 32][..]).unwrap().as_bytes(), &[7; 32]);
    for len in [0, 31, 33] {
        assert_eq!(FileKey::try_from(&[7; 33][..len]).unwrap_err(), Error::BadKeyLen);
    }
}
