//! The kernel of bare SWIFFT.

use crate::engine::{Engine, Kernel};
use crate::tables::KeyTables;

pub(crate) struct Swifft<'a> {
    pub(crate) key: &'a KeyTables,
    pub(crate) input: &'a [u8; 256],
}

impl Kernel for Swifft<'_> {
    type Output = [u16; 64];

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> [u16; 64] {
        engine.to_values(engine.swifft(self.input, 32, [self.key])[0])
    }
}
