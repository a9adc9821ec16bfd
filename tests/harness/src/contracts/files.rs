//! Sealed files, without I/O.

use crate::{Case, Replay, Shape, backends};
use aes_round::__internal::WithBackend;
use rocca::file::{Error, FileKey, HEADER_LEN};
use sha2::{Digest, Sha256};

/// A case has its plaintext, or the length of one whose byte `i` is `i % 251`.
pub(crate) fn file_plaintext(case: &Case) -> Vec<u8> {
    let counting =
        || (0..u64::from_be_bytes(case.array("length"))).map(|i| (i % 251) as u8).collect();
    case.get("plaintext").map_or_else(counting, <[u8]>::to_vec)
}

/// Both directions, and one flipped bit.
pub fn file(cases: &[Case], shape: &Shape) {
    let mut rng = shape.rng();
    for backend in backends() {
        for case in cases {
            let key = FileKey::from_bytes(&case.array("key")).with_backend(backend);
            let (context, plaintext) = (&case["context"], shape.place(&file_plaintext(case)));
            let sealer = key.sealer_with_rng(context, &mut Replay(&case["header"][..24])).unwrap();
            assert_eq!(sealer.header()[..], case["header"]);
            let part = sealer.last_part(plaintext.len()).unwrap();
            let mut body = shape.blank(part.sealed_len());
            assert_eq!(part.seal(&plaintext, &mut body), Ok(body.len()));
            let mut sealed = shape.place(&[&case["header"], &body].concat());
            assert_eq!(Sha256::digest(&*sealed)[..], case["sha256"], "{backend:?} {case:?}");
            assert!(key.open(context, &sealed).unwrap() == *plaintext, "{backend:?} {case:?}");

            let at = rng.usize(..sealed.len());
            sealed[at] ^= 1 << rng.u8(..8);
            let expected = if at < HEADER_LEN { Error::WrongKey } else { Error::Damaged };
            assert_eq!(key.open(context, &sealed), Err(expected), "{backend:?} {case:?}");
        }
    }
}
