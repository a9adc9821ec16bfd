//! The compression function and bare SWIFFT, on any engine.

use crate::backends::{Backend, Engine, Kernel};
use crate::swifft::{Element, Key, Output};
use crate::tables::{A0, A1, A2};
use core::array::from_fn;

/// [`compress`](crate::compress) on a given backend.
pub fn compress_on(backend: Backend, input: &[u8; 256]) -> [u8; 65] {
    backend.run(Compress(input))
}

struct Compress<'a>(&'a [u8; 256]);

impl Kernel for Compress<'_> {
    type Output = [u8; 65];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<E: Engine>(self, engine: E) -> [u8; 65] {
        let inner = engine.swifft(self.0, 32, [&A0.0, &A1, &A2]);
        let mut middle = [0; 256];
        for k in 0..3 {
            (middle.as_chunks_mut().0[k], middle[192 + k]) = engine.convert_to_bytes(inner[k]);
        }
        engine.substitute(&mut middle);
        middle[200..].fill(0);
        let [outer] = engine.swifft(&middle, 25, [&A0.0]);
        join(engine.convert_to_bytes(outer))
    }
}

#[inline(always)]
pub(crate) fn join((bytes, carries): ([u8; 64], u8)) -> [u8; 65] {
    let mut joined = [carries; 65];
    joined[..64].copy_from_slice(&bytes);
    joined
}

/// [`Key::hash`] on a given backend.
pub fn swifft_on(backend: Backend, key: &Key, input: &[u8; 256]) -> Output {
    Output::from(backend.run(Swifft { key, input }).map(Element))
}

/// [`Key::hash_signed`] on a given backend.
pub fn swifft_signed_on(
    backend: Backend,
    key: &Key,
    input: &[u8; 256],
    signs: &[u8; 256],
) -> Output {
    let positive = swifft_on(backend, key, &from_fn(|i| input[i] & !signs[i]));
    positive - swifft_on(backend, key, &from_fn(|i| input[i] & signs[i]))
}

struct Swifft<'a> {
    key: &'a Key,
    input: &'a [u8; 256],
}

impl Kernel for Swifft<'_> {
    type Output = [u16; 64];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<E: Engine>(self, engine: E) -> [u16; 64] {
        engine.to_values(engine.swifft(self.input, 32, [&self.key.0])[0])
    }
}
