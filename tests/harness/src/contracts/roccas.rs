//! The modes that only Rocca has.

use super::aeads::{assert_both_forms, cipher, forge};
use super::batches::batch_aead;
use crate::{Case, Shape, backends};
use aead::inout::InOutBuf;
use aead::{Nonce, Tag};
use aes_round::__internal::{Backend, WithBackend};
use rocca::hazmat::{raw_decrypt, raw_encrypt};
use rocca::{Encryptor, KeyIvInit, Rocca, RoccaSStream, StreamCipher};

/// Single calls, in pieces, and as one batch.
pub fn rocca<A: DecryptVectored + WithBackend>(cases: &[Case], shape: &Shape) {
    batch_aead::<A>(cases, shape);
    for backend in backends() {
        cases.iter().for_each(|case| incremental::<A>(backend, case, shape));
        cases.iter().for_each(|case| vectored::<A>(backend, case, shape));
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
