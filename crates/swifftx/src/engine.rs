//! What a backend must offer, and what runs on one.

use crate::tables::KeyTables;

/// The steps of the compression function, on one instruction set.
pub(crate) trait Engine: Copy {
    /// 64 values in 0..=256, in the order that suits the engine.
    type Elements: Copy;

    /// SWIFFT of `input` under each key. Its words from `words` on must be zero.
    fn swifft<const K: usize>(
        self,
        input: &[u8; 256],
        words: usize,
        keys: [&KeyTables; K],
    ) -> [Self::Elements; K];
    /// The elements in their natural order.
    fn to_values(self, z: Self::Elements) -> [u16; 64];
    /// ConvertToBytes: the 64 bytes, and the byte of carries.
    fn convert_to_bytes(self, z: Self::Elements) -> ([u8; 64], u8);
    /// The S-box on the first 200 bytes, and perhaps on more.
    fn substitute(self, bytes: &mut [u8; 256]);
}

/// A computation that inlines into each backend's entry point, and so gets its target features.
pub(crate) trait Kernel {
    type Output;

    fn run<E: Engine>(self, engine: E) -> Self::Output;
}
