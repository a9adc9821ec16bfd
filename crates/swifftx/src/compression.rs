//! The compression function, on any engine.

use crate::backends::Backend;
use crate::elements::join;
use crate::engine::{Engine, Kernel};
use crate::swifft::A0;
use crate::tables::{A1, A2};

/// [`compress`](crate::compress) on a given backend.
#[cfg_attr(not(debug_assertions), inline)]
pub fn compress_on(backend: Backend, input: &[u8; 256]) -> [u8; 65] {
    backend.run(Compress(input))
}

struct Compress<'a>(&'a [u8; 256]);

impl Kernel for Compress<'_> {
    type Output = [u8; 65];

    #[inline(always)]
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
