//! Signatures in pieces, from readers and through `serde`.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sphincs_haraka::signature::{MultipartSigner, MultipartVerifier};
use sphincs_haraka::{Haraka128fSimple, Signer, Verifier};
use std::collections::HashSet;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

type SigningKey = sphincs_haraka::SigningKey<Haraka128fSimple>;
type VerifyingKey = sphincs_haraka::VerifyingKey<Haraka128fSimple>;
type Signature = sphincs_haraka::Signature<Haraka128fSimple>;

fn key(seed: u8) -> SigningKey {
    SigningKey::from_seed(&std::array::from_fn::<_, 48, _>(|i| seed + i as u8)).unwrap()
}

fn message() -> Vec<u8> {
    (0..20_000_u32).map(|i| (i % 251) as u8).collect()
}

#[test]
fn any_split_of_a_message_has_its_signature() {
    let (key, message) = (key(0), message());
    let (signature, public) = (key.sign(&message), key.as_ref());
    for len in [1, 31, 32, 33, 4096] {
        let pieces: Vec<_> = message.chunks(len).chain([&[][..]]).collect();
        assert_eq!(key.multipart_sign(&pieces), signature);
        public.multipart_verify(&pieces, &signature).unwrap();
        assert!(public.multipart_verify(&pieces[1..], &signature).is_err());

        let verify = |signature: &[u8], pieces: &[&[u8]]| {
            let mut verifier = public.verify_stream(signature)?;
            pieces.iter().for_each(|piece| verifier.update(piece));
            verifier.finalize_and_verify()
        };
        let mut bytes = signature.as_ref().to_vec();
        verify(&bytes, &pieces).unwrap();
        assert!(verify(&bytes, &pieces[1..]).is_err());
        bytes[len] ^= 1;
        assert!(verify(&bytes, &pieces).is_err());
    }
    let mut verifier = public.verify_stream(signature.as_ref()).unwrap();
    assert_eq!(io::copy(&mut &message[..], &mut verifier).unwrap(), 20_000);
    verifier.finalize_and_verify().unwrap();
    for len in [0, 17087, 17089] {
        assert!(public.verify_stream(&vec![0; len]).is_err());
    }
}

/// A file that is edited when it is rewound.
struct Edited(Cursor<Vec<u8>>, fn(&mut Vec<u8>));

impl Read for Edited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for Edited {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if let SeekFrom::Start(_) = to {
            (self.1)(self.0.get_mut());
        }
        self.0.seek(to)
    }
}

#[test]
fn a_reader_is_signed_from_its_position_unless_it_changes() {
    let (key, rng) = (key(0), &mut getrandom::SysRng);
    let mut file = Edited(Cursor::new(message()), |_| {});
    file.0.set_position(9);
    assert_eq!(key.sign_reader(&mut file).unwrap(), key.sign(&message()[9..]));
    let signature = key.sign_reader_with_rng(rng, &mut Cursor::new(message())).unwrap();
    key.as_ref().verify(&message(), &signature).unwrap();
    assert_ne!(signature, key.sign(&message()));

    let edits: [fn(&mut Vec<u8>); 3] = [|b| b[19_999] ^= 1, |b| b.push(0), |b| b.truncate(5)];
    for edit in edits {
        let file = || Edited(Cursor::new(message()), edit);
        for outcome in [key.sign_reader(&mut file()), key.sign_reader_with_rng(rng, &mut file())] {
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidData);
        }
    }
}

#[test]
fn keys_and_signatures_compare_hash_and_come_from_arrays() {
    assert!(key(0) == key(0) && key(0) != key(1));
    let publics = [0, 1, 0].map(|seed| VerifyingKey::from(key(seed).as_ref().to_bytes()));
    assert_eq!(&publics[1], key(1).as_ref());
    assert_eq!(HashSet::from(publics).len(), 2);
    assert_eq!(
        HashSet::from([0, 1, 0].map(|byte| Signature::try_from(&[byte; 17088][..]).unwrap())).len(),
        2
    );
}

/// serde reads these shapes through a buffer, which forgets that the format was binary.
fn assert_survives_buffering<T: Serialize + DeserializeOwned + PartialEq + Clone>(
    value: T,
    bytes: &[u8],
) {
    #[derive(Serialize, Deserialize, PartialEq)]
    struct Field<T> {
        value: T,
    }
    #[derive(Serialize, Deserialize, PartialEq)]
    struct Flattened<T> {
        #[serde(flatten)]
        inner: Field<T>,
    }
    #[derive(Serialize, Deserialize, PartialEq)]
    #[serde(tag = "kind")]
    enum Tagged<T> {
        Only { value: T },
    }
    #[derive(Serialize, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Untagged<T> {
        Other(bool),
        Ours(T),
    }
    fn round_trip<T: Serialize + DeserializeOwned + PartialEq>(value: T, bytes: &[u8]) {
        let (mut cbor, pack) = (vec![], rmp_serde::to_vec_named(&value).unwrap());
        ciborium::into_writer(&value, &mut cbor).unwrap();
        assert!(cbor.windows(bytes.len()).any(|part| part == bytes) && pack.ends_with(bytes));
        assert!(ciborium::from_reader::<T, _>(&*cbor).unwrap() == value);
        assert!(rmp_serde::from_slice::<T>(&pack).unwrap() == value);
        assert!(
            serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap() == value
        );
    }
    round_trip(Flattened { inner: Field { value: value.clone() } }, bytes);
    round_trip(Tagged::Only { value: value.clone() }, bytes);
    round_trip(Untagged::Ours(value.clone()), bytes);
    round_trip(value, bytes);
}

/// Lower-case hex for people; for machines a byte string, which postcard gives a `length`.
macro_rules! assert_stored_as {
    ($type:ty, $value:expr, $bytes:expr, $length:expr) => {
        let (value, bytes, digits): (&$type, &[u8], _) = ($value, &$bytes, hex::encode($bytes));
        let (text, binary) = (format!("\"{digits}\""), [&$length, bytes].concat());
        assert_eq!(serde_json::to_string(value).unwrap(), text);
        assert_eq!(postcard::to_allocvec(value).unwrap(), binary);
        assert!(serde_json::from_str::<$type>(&text).unwrap() == *value);
        assert!(postcard::from_bytes::<$type>(&binary).unwrap() == *value);

        let error =
            |bad: &str| serde_json::from_value::<$type>(bad.into()).unwrap_err().to_string();
        for bad in ["", &digits[1..], &digits[2..], &format!("{digits}00")] {
            let lengths =
                format!("invalid length {}, expected {} hex digits", bad.len(), digits.len());
            assert!(error(bad).starts_with(&lengths));
        }
        assert!(!error(&digits.replace('0', "g")).contains("gg"));
        assert_survives_buffering(value.clone(), bytes);
        assert!(serde_json::from_str::<$type>("null").is_err());
        for bad in [&bytes[..0], &bytes[1..], &[bytes, &[0]].concat()] {
            assert!(postcard::from_bytes::<$type>(&postcard::to_allocvec(bad).unwrap()).is_err());
        }
        assert!(postcard::from_bytes::<$type>(&binary[..binary.len() - 1]).is_err());
    };
}

#[test]
fn the_serde_formats_are_pinned() {
    let (key, signature) = (key(0), key(0).sign(b"stored"));
    assert_stored_as!(SigningKey, &key, key.to_bytes(), [64]);
    assert_stored_as!(VerifyingKey, key.as_ref(), key.as_ref().to_bytes(), [32]);
    assert_stored_as!(Signature, &signature, signature.to_bytes(), [0xc0, 0x85, 1]);
}
