//! The mode of the submitted code, behind the `digest` traits.

use crate::backends::Backend;
use crate::compression::compress_on;
use crate::constants::{DEFAULT_SALT, IV_224, IV_256, IV_384, IV_512};
use crate::final_transform::final_transform_on;
use core::fmt;
use core::marker::PhantomData;
use digest::array::{Array, ArraySize};
use digest::block_api::{
    AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser, Eager, FixedOutputCore,
    OutputSizeUser, Reset, UpdateCore,
};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::consts::{U28, U32, U48, U64, U81, U175};
use digest::{HashMarker, Output};

const BLOCK: u64 = 175;

/// `finalize_bits` was given more than 7 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidBitCount;

impl fmt::Display for InvalidBitCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a partial byte has at most 7 bits")
    }
}

impl core::error::Error for InvalidBitCount {}

/// Moves a hasher to another backend, so that tests can run each.
pub trait WithBackend {
    /// The same hasher, computing on `backend` from now on.
    fn with_backend(self, backend: Backend) -> Self;
}

macro_rules! hashers {
    ($($name:ident $bits:literal $size:ty;)*) => {$(
        digest::buffer_fixed!(
            #[doc = concat!("SWIFFTX with a ", $bits, "-bit digest.")]
            pub struct $name(Core<$size>);
            impl: FixedHashTraits;
        );

        impl $name {
            /// A hasher with `salt` in place of the default. Reset and state serialization keep it.
            #[must_use]
            pub fn with_salt(salt: &[u8; 8]) -> Self {
                let mut hasher = Self::default();
                hasher.core.salt = *salt;
                hasher
            }

            /// The digest of the message so far followed by the top `bit_count` bits of
            /// `last_byte`. Its other bits do not matter, and the hasher stays as it is.
            ///
            /// # Errors
            /// If `bit_count` is above 7.
            pub fn finalize_bits(&self, last_byte: u8, bit_count: u8) -> Result<Output<Self>, InvalidBitCount> {
                if bit_count > 7 {
                    return Err(InvalidBitCount);
                }
                let marked = last_byte & !(0xff >> bit_count) | 0x80 >> bit_count;
                Ok(self.core.clone().pad_and_hash(&mut self.buffer.clone(), marked))
            }
        }

        #[doc(hidden)]
        impl WithBackend for $name {
            fn with_backend(mut self, backend: Backend) -> Self {
                self.core.backend = backend;
                self
            }
        }
    )*};
}

hashers! {
    Swifftx224 224 U28;
    Swifftx256 256 U32;
    Swifftx384 384 U48;
    Swifftx512 512 U64;
}

/// The state between whole blocks, for a digest of `N` bytes.
#[derive(Clone)]
pub struct Core<N> {
    h: [u8; 65],
    salt: [u8; 8],
    blocks: u64,
    backend: Backend,
    size: PhantomData<N>,
}

impl<N: ArraySize> Core<N> {
    const IV: [u8; 65] = match N::USIZE {
        28 => IV_224,
        32 => IV_256,
        48 => IV_384,
        _ => IV_512,
    };

    /// The bits before the next block. `update` cannot fail, so past the limit it wraps.
    fn counter(&self) -> u64 {
        self.blocks.wrapping_mul(8 * BLOCK)
    }

    fn compress(&mut self, data: &[u8; 175], counter: u64) {
        let mut input = [0; 256];
        input[..65].copy_from_slice(&self.h);
        input[65..240].copy_from_slice(data);
        input[240..248].copy_from_slice(&counter.to_be_bytes());
        input[248..].copy_from_slice(&self.salt);
        self.h = compress_on(self.backend, &input);
    }

    /// `marked` is the byte that holds the padding's 1 bit.
    fn pad_and_hash(&mut self, buffer: &mut Buffer<Self>, marked: u8) -> Array<u8, N> {
        // At least one zero byte, the length with the marked byte counted, and the digest size.
        let mut counter = self.counter();
        let mut suffix = [0; 11];
        suffix[1..9].copy_from_slice(
            &counter.wrapping_add(8 * (buffer.get_pos() as u64 + 1)).to_be_bytes(),
        );
        suffix[9..].copy_from_slice(&(8 * N::U16).to_be_bytes());
        // A second block holds only padding, and has the counter zero.
        buffer.digest_pad(marked, &suffix, |block| {
            self.compress(&block.0, core::mem::take(&mut counter))
        });
        let digest = final_transform_on(self.backend, &self.h);
        Array::from_fn(|i| digest[i])
    }
}

impl<N> HashMarker for Core<N> {}

impl<N> BlockSizeUser for Core<N> {
    type BlockSize = U175;
}

impl<N> BufferKindUser for Core<N> {
    type BufferKind = Eager;
}

impl<N: ArraySize> OutputSizeUser for Core<N> {
    type OutputSize = N;
}

impl<N: ArraySize> UpdateCore for Core<N> {
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        for block in blocks {
            self.compress(&block.0, self.counter());
            self.blocks = self.blocks.wrapping_add(1);
        }
    }
}

impl<N: ArraySize> FixedOutputCore for Core<N> {
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        *out = self.pad_and_hash(buffer, 0x80);
    }
}

impl<N: ArraySize> Default for Core<N> {
    fn default() -> Self {
        Self {
            h: Self::IV,
            salt: DEFAULT_SALT,
            blocks: 0,
            backend: Backend::detect(),
            size: PhantomData,
        }
    }
}

impl<N: ArraySize> Reset for Core<N> {
    fn reset(&mut self) {
        (self.h, self.blocks) = (Self::IV, 0);
    }
}

impl<N: ArraySize> AlgorithmName for Core<N> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Swifftx{}", 8 * N::USIZE)
    }
}

impl<N> fmt::Debug for Core<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Core").finish_non_exhaustive()
    }
}

/// The chaining value, the salt, then the count of blocks as 8 little-endian bytes.
impl<N: ArraySize> SerializableState for Core<N> {
    type SerializedStateSize = U81;

    fn serialize(&self) -> SerializedState<Self> {
        self.h.into_iter().chain(self.salt).chain(self.blocks.to_le_bytes()).collect()
    }

    fn deserialize(bytes: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        let (rest, blocks) = bytes.split_last_chunk().ok_or(DeserializeStateError)?;
        let mut core = Self::default();
        core.h.copy_from_slice(&rest[..65]);
        core.salt.copy_from_slice(&rest[65..]);
        core.blocks = u64::from_le_bytes(*blocks);
        // No message is that long.
        if core.blocks > ((1 << 61) - 2) / BLOCK {
            return Err(DeserializeStateError);
        }
        Ok(core)
    }
}

impl<N> Drop for Core<N> {
    fn drop(&mut self) {
        use digest::zeroize::Zeroize;
        self.h.as_mut_slice().zeroize();
        self.salt.as_mut_slice().zeroize();
        self.blocks.zeroize();
    }
}

#[cfg(feature = "zeroize")]
impl<N> digest::zeroize::ZeroizeOnDrop for Core<N> {}
