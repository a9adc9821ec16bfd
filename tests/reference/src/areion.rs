//! Areion, in its corrected and its TCHES edition.

use crate::aes::{m, s};
use crate::{Word, words};
use hex_literal::hex;

/// In memory order.
const RC: [[u8; 16]; 15] = [
    hex!("447370032e8a1913d308a385886a3f24"),
    hex!("896c4eec98fa2e08d0319f29223809a4"),
    hex!("6c0ce934cf6654be7713d038e6212845"),
    hex!("170947b5b5d5843fdd507cc9b729acc0"),
    hex!("acb5df98a60b31d11bfb7989d9d51692"),
    hex!("967e266aedafe1b8b7df1ad0db72fd2f"),
    hex!("f76c91b34799a124997f2cf145907cba"),
    hex!("90e67415870d923666c1ef58282e1f80"),
    hex!("58b68e728f74950d7e3d93f4a3fe58a4"),
    hex!("b5595ac21da4547bee4a158258cd8b71"),
    hex!("f085602823b0d1c51360f22a39d5309c"),
    hex!("0e183a60b0dc798eef38dbb8187941ca"),
    hex!("274b31bdc17715d73e8a1eb08b0e9e6c"),
    hex!("94ab55aaf32555e6605c6055da2faf78"),
    hex!("b610ab2a6a39ca554014e86362984857"),
];

fn rc<const TCHES: bool>(r: usize) -> Word {
    let mut constant = RC[r];
    if TCHES {
        constant.as_chunks_mut::<4>().0.reverse();
    }
    Word(constant)
}

/// Areion-256.
pub fn areion256<const TCHES: bool>(input: &[u8]) -> Vec<u8> {
    let [mut a, mut b] = words(input);
    for r in 0..10 {
        (a, b) = (m(s(m(s(a)) ^ rc::<TCHES>(r))) ^ b, s(a));
    }
    [a.0, b.0].concat()
}

/// Areion-512.
pub fn areion512<const TCHES: bool>(input: &[u8]) -> Vec<u8> {
    let [mut a, mut b, mut c, mut d] = words(input);
    for r in 0..15 {
        (a, b, c, d) = (m(s(a)) ^ b, m(s(s(c) ^ rc::<TCHES>(r))), m(s(c)) ^ d, s(a));
    }
    if TCHES { [b.0, c.0, d.0, a.0] } else { [a.0, b.0, c.0, d.0] }.concat()
}
