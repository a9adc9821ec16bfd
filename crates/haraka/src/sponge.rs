//! Haraka-S: a sponge on the 512-bit permutation, with a rate of 32 bytes.

use crate::seeded::Seeded;
use aes_round::__internal::{
    Backend, Bytes32, Kernel, Lanes, OneLane, PACKED_BLOCKS, Parallelism, WithBackend, repeat,
    store, wipe,
};
use aes_round::inline;
use core::fmt;
use digest::array::{Array, sizes::U704};
use digest::block_api::{
    AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser, Eager, ExtendableOutputCore,
    Reset, UpdateCore, XofReaderCore,
};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::consts::U32;
use digest::{HashMarker, Update};
use perm_hash::__internal::{Rounds, permute_packed};

digest::buffer_xof!(
    /// Haraka-S, the extendable-output function of SPHINCS+. It gives at most 128 bits of security.
    ///
    /// The default has the standard constants; [`Seeded::xof`] makes a seeded one.
    pub struct HarakaS(Sponge);
    impl: XofHasherTraits;
    /// The output of [`HarakaS`].
    pub struct HarakaSReader(Sponge);
    impl: XofReaderTraits;
);

impl HarakaS {
    #[inline]
    pub(crate) fn constants(&self) -> &Seeded {
        &self.core.seeded
    }
}

impl Seeded {
    /// Derives the constants with [`HarakaS`], at the cost of about 20 permutation calls.
    pub fn new(seed: &[u8]) -> Self {
        let (mut hasher, mut constants) = (HarakaS::default(), [[0; 16]; 40]);
        hasher.update(seed);
        // In place, since `finalize_xof` would put a second hasher on a bootloader's stack.
        hasher.core.pad(&mut hasher.buffer);
        constants.as_flattened_mut().as_chunks_mut().0.fill_with(|| hasher.core.read_block().0);
        Self { constants, backend: hasher.constants().backend }
    }

    /// Seeded [`HarakaS`]. Reset and state serialization keep these constants.
    pub fn xof(&self) -> HarakaS {
        let core = Sponge { state: [[0; 32]; 2], seeded: self.clone() };
        HarakaS { core, buffer: Default::default() }
    }
}

#[doc(hidden)]
impl WithBackend for HarakaS {
    fn with_backend(mut self, backend: Backend) -> Self {
        self.core.seeded.backend = backend;
        self
    }
}

/// The state between whole blocks: the rate, then the capacity.
#[derive(Clone)]
pub struct Sponge {
    state: [Bytes32; 2],
    seeded: Seeded,
}

impl Sponge {
    /// Adds each block to the rate, and permutes.
    fn absorb(&mut self, blocks: &[Bytes32]) {
        self.seeded.backend.run(Absorb { seeded: &self.seeded, state: &mut self.state, blocks });
    }

    fn pad(&mut self, buffer: &mut Buffer<Self>) {
        let end = buffer.get_pos();
        let mut last = buffer.pad_with_zeros();
        last[end] = 0x1f;
        last[31] |= 0x80;
        // The reader permutes before each block, which completes this absorption.
        for (byte, padded) in self.state[0].iter_mut().zip(last) {
            *byte ^= padded;
        }
    }
}

struct Absorb<'a> {
    seeded: &'a Seeded,
    state: &'a mut [Bytes32; 2],
    blocks: &'a [Bytes32],
}

impl Kernel for Absorb<'_> {
    type Output = ();
    const PARALLELISM: Parallelism = Parallelism::Packed;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (pi, state) = (self.seeded.pi512(), self.state);
        if const { L::TUNING.cheap_permutes } {
            let state = state.as_flattened_mut().as_chunks_mut().0;
            let mut s = repeat(lanes, PACKED_BLOCKS, state);
            for block in self.blocks {
                let rate =
                    lanes.gather(inline!(|i| *block.as_chunks().0.get(i).unwrap_or(&[0; 16])));
                s = permute_packed::<L, _, false, 4>(lanes, pi, s ^ rate);
            }
            return store(s, state);
        }
        let lanes = lanes.one();
        let ([mut a, mut b], [mut c, mut d]) = (lanes.splat2(&state[0]), lanes.splat2(&state[1]));
        for block in self.blocks {
            let [x, y] = lanes.splat2(block);
            [a, b, c, d] = pi.forward(lanes, [a ^ x, b ^ y, c, d]);
        }
        *state = [lanes.store2([a, b]), lanes.store2([c, d])];
    }
}

impl HashMarker for Sponge {}

impl BlockSizeUser for Sponge {
    type BlockSize = U32;
}

impl BufferKindUser for Sponge {
    type BufferKind = Eager;
}

impl UpdateCore for Sponge {
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        self.absorb(Array::cast_slice_to_core(blocks));
    }
}

impl ExtendableOutputCore for Sponge {
    type ReaderCore = Self;

    fn finalize_xof_core(&mut self, buffer: &mut Buffer<Self>) -> Self {
        self.pad(buffer);
        self.clone()
    }
}

impl XofReaderCore for Sponge {
    fn read_block(&mut self) -> Block<Self> {
        self.absorb(&[[0; 32]]);
        Array(self.state[0])
    }
}

impl Default for Sponge {
    fn default() -> Self {
        Self { state: [[0; 32]; 2], seeded: Seeded::standard() }
    }
}

impl Reset for Sponge {
    fn reset(&mut self) {
        self.state = [[0; 32]; 2];
    }
}

impl AlgorithmName for Sponge {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HarakaS")
    }
}

aes_round::opaque_debug!(Sponge);

/// The 64 bytes of state, then the 640 of round constants.
impl SerializableState for Sponge {
    type SerializedStateSize = U704;

    fn serialize(&self) -> SerializedState<Self> {
        let mut bytes = SerializedState::<Self>::default();
        bytes[..64].copy_from_slice(self.state.as_flattened());
        bytes[64..].copy_from_slice(self.seeded.constants.as_flattened());
        bytes
    }

    fn deserialize(bytes: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        let mut sponge = Self::default();
        sponge.state.as_flattened_mut().copy_from_slice(&bytes[..64]);
        sponge.seeded.constants.as_flattened_mut().copy_from_slice(&bytes[64..]);
        Ok(sponge)
    }
}

impl Drop for Sponge {
    fn drop(&mut self) {
        wipe(self.state.as_flattened_mut());
    }
}

#[cfg(feature = "zeroize")]
impl digest::zeroize::ZeroizeOnDrop for HarakaS {}

#[cfg(feature = "zeroize")]
impl digest::zeroize::ZeroizeOnDrop for HarakaSReader {}
