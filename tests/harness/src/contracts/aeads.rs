use crate::{Case, Shape, backends};
use aead::inout::InOutBuf;
use aead::{AeadInOut, KeyInit};
use aes_round::__internal::{Backend, WithBackend};

pub(crate) fn cipher<A: KeyInit + WithBackend>(backend: Backend, case: &Case) -> A {
    A::new(&case.array("key")).with_backend(backend)
}

/// Runs `call` in place and then from one buffer to another; both must leave `expected`.
pub(crate) fn assert_both_forms(
    shape: &Shape,
    input: &[u8],
    expected: &[u8],
    backend: Backend,
    mut call: impl FnMut(InOutBuf<'_, '_, u8>),
) {
    let mut buffer = shape.place(input);
    call((&mut *buffer).into());
    assert_eq!(*buffer, *expected, "in place on {backend:?}");

    let (input, mut output) = (shape.place(input), shape.blank(input.len()));
    call(InOutBuf::new(&input, &mut output).unwrap());
    assert_eq!(*output, *expected, "two buffers on {backend:?}");
}

/// Both directions, and a forgery of each field.
pub fn aead<A: AeadInOut + KeyInit + WithBackend>(cases: &[Case], shape: &Shape) {
    let mut rng = shape.rng();
    for backend in backends() {
        for case in cases {
            let cipher: A = cipher(backend, case);
            let (nonce, ad, tag) =
                (case.array("nonce"), shape.place(&case["ad"]), case.array("tag"));
            assert_both_forms(shape, &case["plaintext"], &case["ciphertext"], backend, |buffer| {
                let actual = cipher.encrypt_inout_detached(&nonce, &ad, buffer).unwrap();
                assert_eq!(actual, tag, "tag on {backend:?} {case:?}");
            });
            assert_both_forms(shape, &case["ciphertext"], &case["plaintext"], backend, |buffer| {
                let verdict = cipher.decrypt_inout_detached(&nonce, &ad, buffer, &tag);
                assert!(verdict.is_ok(), "refused on {backend:?} {case:?}");
            });
            for field in ["key", "nonce", "ad", "ciphertext", "tag"] {
                if !case[field].is_empty() {
                    assert_refused::<A>(
                        backend,
                        case,
                        field,
                        rng.usize(..8 * case[field].len()),
                        shape,
                    );
                }
            }
        }
    }
}

/// `case` with one bit of `field` flipped.
pub(crate) fn forge(case: &Case, field: &str, bit: usize) -> Case {
    let (mut forged, mut bytes) = (case.clone(), case[field].to_vec());
    bytes[bit / 8] ^= 1 << (bit % 8);
    forged.set(field, bytes);
    forged
}

/// With one bit of `field` flipped, decryption must fail and leave the ciphertext in the output.
pub fn assert_refused<A>(backend: Backend, case: &Case, field: &str, bit: usize, shape: &Shape)
where
    A: AeadInOut + KeyInit + WithBackend,
{
    let case = forge(case, field, bit);
    let cipher: A = cipher(backend, &case);
    assert_both_forms(shape, &case["ciphertext"], &case["ciphertext"], backend, |buffer| {
        let verdict = cipher.decrypt_inout_detached(
            &case.array("nonce"),
            &case["ad"],
            buffer,
            &case.array("tag"),
        );
        assert!(verdict.is_err(), "bit {bit} of {field} on {backend:?}");
    });
}
