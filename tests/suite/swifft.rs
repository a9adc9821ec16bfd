//! What the catalogue does not cover of SWIFFTX: constants, extremes, arithmetic and bad input.

use harness::swifftx_backends;
use hex_literal::hex;
use reference::swifftx as model;
use std::array::from_fn;
use swifftx::__internal::{RANDOMIZERS, SBOX, compress_on, swifft_on};
use swifftx::swifft::{Element, Key, OutOfRange, Output};
use swifftx::{Digest, InvalidBitCount, Swifftx256};

/// The salt and the initial values are derived too, and checked by every digest.
#[test]
fn the_constants_follow_from_pi_and_e() {
    assert_eq!(RANDOMIZERS, *model::A);
    assert_eq!(SBOX[..], **model::SBOX);
    assert_eq!(
        Swifftx256::digest(b""),
        hex!("9d34bbe9aa8fe7365cec2a897518ab6e 538dc3646201c23022278d9e5aee7854")
    );
    let million = Swifftx256::digest(vec![b'a'; 1_000_000]);
    assert_eq!(million, hex!("eab722552e180e359c5eef62eaab1ae6 5af1eb8e4720bb3a8324b4e76b77f3a9"));
}

/// Equal words under the keys of largest magnitude make every lazy sum grow in step.
#[test]
fn extreme_inputs_overflow_nothing() {
    let rows = [128, 129, 256].map(|a| [[a; 64]; 32]);
    let keys = rows.map(|rows| Key::new(&rows.map(|row| row.map(|a| a.try_into().unwrap()))));
    // The sign masks of the transform and their complements give its largest terms.
    let bytes = [
        0x00, 0xff, 0xaa, 0x55, 0x92, 0x6d, 0x38, 0xc7, 0xc6, 0x39, 0x6c, 0x93, 0x54, 0xab, 0xfe,
        0x01,
    ];
    for (n, pattern) in (0..=255_u8).enumerate() {
        let byte: u8 = bytes[n * 7 / 3 % 16];
        let input = &from_fn(|i| if pattern >> (i % 8) & 1 == 0 { byte } else { !byte });
        let (hash, compressed) = (model::swifft(input, &rows[n % 3]), model::compress(input));
        for backend in swifftx_backends() {
            assert_eq!(
                <[u16; 64]>::from(swifft_on(backend, &keys[n % 3], input)),
                hash,
                "{backend:?}"
            );
            assert_eq!(compress_on(backend, input)[..], compressed, "{backend:?}");
        }
    }
}

#[test]
fn the_public_functions_are_the_definitions() {
    let (input, signs) = (&from_fn(|i| (i * 7) as u8), &from_fn(|i| (i * 13) as u8));
    let compressed = swifftx::compress(input);
    assert_eq!(compressed[..], model::compress(input));
    assert_eq!(swifftx::final_transform(&compressed)[..], model::final_transform(&compressed));
    assert_eq!(Key::standard().hash(input), model::swifft(input, &model::A[0]).try_into().unwrap());
    let signed = model::swifft_signed(input, signs, &model::A[0]);
    assert_eq!(Key::standard().hash_signed(input, signs), signed.try_into().unwrap());
}

#[test]
fn arithmetic_is_right_for_every_pair() {
    let element = |value: i32| Element::try_from(value.rem_euclid(257) as u16).unwrap();
    for a in 0..257 {
        for first in (0..257).step_by(64) {
            let output =
                |f: &dyn Fn(i32) -> i32| Output::from(from_fn(|i| element(f(first + i as i32))));
            let (b, constant) = (output(&|b| b), element(a));
            assert_eq!(b + constant, output(&|b| b + a));
            assert_eq!(b - Output::from(constant), output(&|b| b - a));
            assert_eq!(b * constant, output(&|b| b * a));
            let mut assigned = -b;
            assigned *= b;
            assigned += -constant;
            assigned -= b;
            assert_eq!(assigned, output(&|b| -b * b - a - b));
        }
    }
}

#[test]
fn values_out_of_range_are_refused() {
    for value in [257, 512, u16::MAX] {
        assert_eq!(Element::try_from(value), Err(OutOfRange));
        assert_eq!(
            Output::try_from(from_fn(|i| if i == 63 { value } else { 256 })),
            Err(OutOfRange)
        );
    }
    let hasher = Swifftx256::new_with_prefix(b"abc");
    assert!((8..=255).all(|count| hasher.finalize_bits(0, count) == Err(InvalidBitCount)));
    assert_eq!(hasher.finalize(), Swifftx256::digest(b"abc"));
}
