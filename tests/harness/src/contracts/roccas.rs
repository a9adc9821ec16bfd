//! The modes that only Rocca has.

use super::aeads::{assert_both_forms, cipher, forge};
use super::batches::batch_aead;
use crate::shape::Placed;
use crate::{Case, Shape, backends};
use aead::inout::InOutBuf;
use aead::{Nonce, Tag};
use aes_round::__internal::{Backend, WithBackend};
use rocca::hazmat::{raw_decrypt, raw_encrypt};
use rocca::{AeadMany, Encryptor, KeyIvInit, Packet, Rocca, RoccaSStream, StreamCipher};

/// Single calls, in pieces, and as one batch.
pub fn rocca<A: AeadMany + DecryptVectored + WithBackend>(cases: &[Case], shape: &Shape) {
    batch_aead::<A>(cases, shape);
    for backend in backends() {
        cases.iter().for_each(|case| incremental::<A>(backend, case, shape));
        cases.iter().for_each(|case| vectored::<A>(backend, case, shape));
        packets::<A>(backend, cases, shape);
    }
}

fn in_pieces(
    mut buffer: InOutBuf<'_, '_, u8>,
    shape: &Shape,
    mut call: impl FnMut(InOutBuf<'_, '_, u8>),
) {
    for len in shape.splits.iter().copied().chain([usize::MAX]) {
        let len = len.min(buffer.len());
        let (piece, rest) = buffer.split_at(len);
        call(piece);
        buffer = rest;
    }
}

fn incremental<A: Rocca + WithBackend>(backend: Backend, case: &Case, shape: &Shape) {
    assert_both_forms(shape, &case["plaintext"], &case["ciphertext"], backend, |buffer| {
        let mut encryptor = Encryptor::<A>::new(&cipher(backend, case), &case.array("nonce"));
        for piece in shape.pieces(&case["ad"]) {
            encryptor.update_associated_data(&piece).unwrap();
        }
        let mut encryptor = encryptor.into_message();
        in_pieces(buffer, shape, |piece| encryptor.encrypt_inout(piece).unwrap());
        assert_eq!(encryptor.finalize()[..], case["tag"], "pieces on {backend:?} {case:?}");
    });
}

type Decrypt<A> = fn(&A, &Nonce<A>, &[u8], &mut [&mut [u8]], &Tag<A>) -> aead::Result<()>;

/// Names a method that the Rocca types have without a trait.
pub trait DecryptVectored: Rocca {
    /// `decrypt_vectored`.
    const DECRYPT: Decrypt<Self>;
}

macro_rules! decrypt_vectored {
    ($($cipher:ident),*) => {$(
        impl DecryptVectored for rocca::$cipher {
            const DECRYPT: Decrypt<Self> = Self::decrypt_vectored;
        }
    )*};
}
decrypt_vectored!(RoccaS, RoccaS96, Rocca2023, Rocca2021);

fn vectored<A: DecryptVectored + WithBackend>(backend: Backend, case: &Case, shape: &Shape) {
    for (case, left) in [(case, "plaintext"), (&forge(case, "tag", 9), "ciphertext")] {
        let mut pieces = shape.pieces(&case["ciphertext"]);
        let mut slices: Vec<_> = pieces.iter_mut().map(|piece| &mut **piece).collect();
        let (cipher, nonce, tag) =
            (&cipher(backend, case), &case.array("nonce"), &case.array("tag"));
        let verdict = A::DECRYPT(cipher, nonce, &case["ad"], &mut slices, tag);
        assert_eq!(verdict.is_ok(), left == "plaintext", "{backend:?} {case:?}");
        assert_eq!(slices.concat(), case[left], "{backend:?} {case:?}");
    }
}

/// What a packet borrows.
struct Owned<A: Rocca> {
    case: Case,
    cipher: A,
    ad: Placed,
    buffer: Placed,
    tag: Tag<A>,
}

impl<A: Rocca + WithBackend> Owned<A> {
    fn new(backend: Backend, case: Case, field: &str, shape: &Shape) -> Self {
        let (ad, buffer) = (shape.place(&case["ad"]), shape.place(&case[field]));
        let tag = if field == "plaintext" { Default::default() } else { case.array("tag") };
        Self { cipher: cipher(backend, &case), ad, buffer, tag, case }
    }

    fn packet(&mut self) -> Packet<'_, A> {
        Packet::new(
            &self.cipher,
            &self.case.array("nonce"),
            &self.ad,
            &mut self.buffer,
            &mut self.tag,
        )
    }
}

/// Both calls of `AeadMany`, with a used packet and with forgeries.
pub fn packets<A: AeadMany + WithBackend>(backend: Backend, cases: &[Case], shape: &Shape) {
    let mut owned: Vec<_> = cases
        .iter()
        .map(|case| Owned::<A>::new(backend, case.clone(), "plaintext", shape))
        .collect();
    let mut packets: Vec<_> = owned.iter_mut().map(Owned::packet).collect();
    // One used packet must hold back all the fresh ones, and then they must still be usable.
    if let Some((used, _)) = packets.split_last_mut() {
        A::encrypt_many(std::slice::from_mut(used)).unwrap();
        assert!(A::encrypt_many(&mut packets).is_err() && A::decrypt_many(&mut packets).is_err());
    }
    A::encrypt_many(&mut packets[..cases.len().saturating_sub(1)]).unwrap();
    assert!(packets.iter().all(|packet| packet.plaintext().is_err()));
    for Owned { case, buffer, tag, .. } in &owned {
        assert_eq!(
            (&**buffer, &tag[..]),
            (&case["ciphertext"], &case["tag"]),
            "batch on {backend:?} {case:?}"
        );
    }

    let mut rng = shape.rng();
    for forgeries in [0, 1, 4] {
        let mut received = |case: &Case| {
            let field = *rng.choice(&["key", "nonce", "ad", "ciphertext", "tag"]).unwrap();
            let forged = rng.u8(..8) < forgeries && !case[field].is_empty();
            let case = if forged {
                forge(case, field, rng.usize(..8 * case[field].len()))
            } else {
                case.clone()
            };
            (Owned::<A>::new(backend, case, "ciphertext", shape), forged)
        };
        let (mut owned, forged): (Vec<_>, Vec<_>) = cases.iter().map(&mut received).unzip();
        let mut packets: Vec<_> = owned.iter_mut().map(Owned::packet).collect();
        assert_eq!(A::decrypt_many(&mut packets).is_err(), forged.contains(&true), "{backend:?}");
        assert_eq!(A::decrypt_many(&mut packets).is_err(), !cases.is_empty());
        for ((packet, case), &forged) in packets.iter().zip(cases).zip(&forged) {
            assert_eq!(
                packet.plaintext().ok(),
                (!forged).then_some(&case["plaintext"]),
                "{backend:?}"
            );
        }
        for (Owned { case, buffer, tag, .. }, forged) in owned.iter().zip(forged) {
            assert_eq!(
                **buffer,
                case[if forged { "ciphertext" } else { "plaintext" }],
                "{backend:?}"
            );
            assert_eq!(tag[..], case["tag"]);
        }
    }
}

/// Raw mode, in both directions.
pub fn raw<A: Rocca + WithBackend>(cases: &[Case], shape: &Shape) {
    for backend in backends() {
        for case in cases {
            let (cipher, nonce) = (&cipher::<A>(backend, case), &case.array("nonce"));
            let (plaintext, ciphertext) = (&case["plaintext"], &case["ciphertext"]);
            assert_both_forms(shape, plaintext, ciphertext, backend, |buffer| {
                raw_encrypt(cipher, nonce, buffer)
            });
            assert_both_forms(shape, ciphertext, plaintext, backend, |buffer| {
                raw_decrypt(cipher, nonce, buffer)
            });
        }
    }
}

/// The keystream mode, applied in pieces and written whole.
pub fn keystream(cases: &[Case], shape: &Shape) {
    for backend in backends() {
        for case in cases {
            let start = || {
                RoccaSStream::new(&case.array("key"), &case.array("nonce")).with_backend(backend)
            };
            assert_both_forms(shape, &case["plaintext"], &case["ciphertext"], backend, |buffer| {
                let mut stream = start();
                in_pieces(buffer, shape, |piece| stream.apply_keystream_inout(piece));
            });
            let mut written = shape.blank(case["plaintext"].len());
            start().write_keystream(&mut written);
            assert_eq!(
                *written,
                reference::xor(&case["plaintext"], &case["ciphertext"]),
                "{backend:?}"
            );
        }
    }
}
