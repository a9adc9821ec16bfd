//! Merkle-Damgård padding and chaining for any compression function, behind the `digest` traits.

use aes_round::__internal::{Backend, HAS_HARDWARE, read_short, wipe, wipe_value};
use core::fmt;
use core::ops::Add;
use digest::array::{Array, ArraySize};
use digest::block_api::{
    AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser, Eager, FixedOutputCore,
    OutputSizeUser, Reset, UpdateCore,
};
use digest::block_buffer::{BlockSizes, EagerBuffer};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::typenum::{Sum, U8, U32, Unsigned};
use digest::{HashMarker, Output};

/// What distinguishes one Merkle-Damgård hash from another.
pub trait Compression: Sized {
    /// Bytes of message in a block.
    type Block: BlockSizes;
    /// Bytes in the chaining value.
    type State: ArraySize + Add<U8, Output: ArraySize>;

    /// The name that [`AlgorithmName`] writes.
    const NAME: &'static str;
    /// How many low bytes of the big-endian bit length end the padding.
    const LENGTH_BYTES: usize = 8;

    /// The first chaining value.
    fn iv() -> Array<u8, Self::State>;
    /// Folds `blocks` into `state`.
    fn compress_on(
        backend: Backend,
        state: &mut Array<u8, Self::State>,
        blocks: &[Array<u8, Self::Block>],
    );

    /// Pads the bytes in `buffer`, which end a message that is `bits` long, and compresses them into `state`.
    #[inline]
    fn pad_on(
        backend: Backend,
        state: &mut Array<u8, Self::State>,
        buffer: &mut EagerBuffer<Self::Block>,
        bits: u64,
    ) {
        pad_in_buffer::<Self>(backend, state, buffer, bits);
    }

    /// The digest of the last chaining value.
    #[inline]
    fn output_on(_: Backend, state: &Array<u8, Self::State>, digest: &mut [u8; 32]) {
        digest.copy_from_slice(&state[..32]);
    }
}

/// [`Compression::pad_on`] for any hash, with a call for each block.
#[inline]
pub fn pad_in_buffer<C: Compression>(
    backend: Backend,
    state: &mut Array<u8, C::State>,
    buffer: &mut EagerBuffer<C::Block>,
    bits: u64,
) {
    buffer.digest_pad(0x80, &bits.to_be_bytes()[8 - C::LENGTH_BYTES..], |block| {
        C::compress_on(backend, state, core::slice::from_ref(block));
    });
}

/// Declares a `Digest` type. The caller implements [`Compression`] for that same type.
#[doc(hidden)]
#[macro_export]
macro_rules! hasher {
    ($(#[$doc:meta])* pub struct $name:ident; block = 16) => {
        // It gets no `BlockSizeUser`, so HMAC refuses it. HMAC would truncate the hash of a long key to one
        // block.
        $crate::hasher! {
            $(#[$doc])* pub struct $name;
            impl: Debug OutputSizeUser FixedOutput AlgorithmName Default Clone HashMarker
                Reset FixedOutputReset SerializableState ZeroizeOnDrop
        }
    };
    ($(#[$doc:meta])* pub struct $name:ident; block = $block:tt) => {
        $crate::hasher! { $(#[$doc])* pub struct $name; impl: Debug BlockSizeUser OutputSizeUser CoreProxy FixedOutput AlgorithmName Default Clone HashMarker Reset FixedOutputReset SerializableState ZeroizeOnDrop }
    };
    ($(#[$doc:meta])* pub struct $name:ident; impl: $($traits:ident)*) => {
        $crate::digest::buffer_fixed!(
            $(#[$doc])*
            pub struct $name($crate::__internal::HasherCore<$name>);
            impl: $($traits)*;
        );

        impl $crate::digest::Update for $name {
            #[inline(always)]
            fn update(&mut self, data: &[u8]) {
                self.core.update(&mut self.buffer, data);
            }
        }

        #[doc(hidden)]
        impl $crate::__internal::WithBackend for $name {
            fn with_backend(mut self, backend: $crate::__internal::Backend) -> Self {
                self.core.backend = backend;
                self
            }
        }
    };
}

/// The state of a hasher between whole blocks.
pub struct HasherCore<C: Compression> {
    pub(crate) state: Array<u8, C::State>,
    blocks: u64,
    /// What it computes on.
    pub backend: Backend,
}

impl<C: Compression> HasherCore<C> {
    /// Absorbs `data` after the bytes in `buffer`.
    ///
    /// For a new hasher this path calls no `memcpy` and never takes the hasher's address, so the hasher stays in
    /// registers. In memory, moving it into `finalize` would copy it with loads that span several stores. Those
    /// defeat store forwarding and stall until the previous hash has retired, which makes a short message take
    /// over twice as long.
    #[inline(always)]
    pub fn update(&mut self, buffer: &mut Buffer<Self>, data: &[u8]) {
        if HAS_HARDWARE && C::Block::USIZE == 32 && buffer.get_pos() == 0 {
            let (blocks, rest) = Array::slice_as_chunks(data);
            if !blocks.is_empty() {
                self.update_blocks(blocks);
            }
            let padded = read_short(rest);
            buffer.set(Array::try_from(&padded[..]).unwrap_or_default(), rest.len());
        } else {
            buffer.digest_blocks(data, |blocks| self.update_blocks(blocks));
        }
    }

    /// The number of bytes absorbed so far, including those in `buffer`.
    #[inline]
    pub(crate) fn len_with(&self, buffer: &Buffer<Self>) -> u64 {
        self.blocks.wrapping_mul(C::Block::U64) + buffer.get_pos() as u64
    }
}

impl<C: Compression> HashMarker for HasherCore<C> {}

impl<C: Compression> BlockSizeUser for HasherCore<C> {
    type BlockSize = C::Block;
}

impl<C: Compression> BufferKindUser for HasherCore<C> {
    type BufferKind = Eager;
}

impl<C: Compression> OutputSizeUser for HasherCore<C> {
    type OutputSize = U32;
}

impl<C: Compression> UpdateCore for HasherCore<C> {
    #[inline(always)]
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        // `update` cannot fail, so past 2^61 bytes the length wraps, as in SHA-256.
        self.blocks = self.blocks.wrapping_add(blocks.len() as u64);
        if !HAS_HARDWARE {
            return C::compress_on(self.backend, &mut self.state, blocks);
        }
        // A copy, so that the hasher's address is not taken. See `update`.
        let mut state = self.state.clone();
        C::compress_on(self.backend, &mut state, blocks);
        self.state.clone_from(&state);
        wipe(&mut state);
    }
}

impl<C: Compression> FixedOutputCore for HasherCore<C> {
    #[inline]
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        let bits = self.len_with(buffer).wrapping_mul(8);
        C::pad_on(self.backend, &mut self.state, buffer, bits);
        C::output_on(self.backend, &self.state, &mut out.0);
    }
}

impl<C: Compression> Default for HasherCore<C> {
    #[inline]
    fn default() -> Self {
        Self { state: C::iv(), blocks: 0, backend: Backend::detect() }
    }
}

impl<C: Compression> Clone for HasherCore<C> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

impl<C: Compression> Reset for HasherCore<C> {
    #[inline]
    fn reset(&mut self) {
        (self.state, self.blocks) = (C::iv(), 0);
    }
}

impl<C: Compression> AlgorithmName for HasherCore<C> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(C::NAME)
    }
}

aes_round::opaque_debug!([C: Compression] HasherCore<C>);

/// The chaining value, then the count of blocks as 8 little-endian bytes.
impl<C: Compression> SerializableState for HasherCore<C> {
    type SerializedStateSize = Sum<C::State, U8>;

    fn serialize(&self) -> SerializedState<Self> {
        self.state.clone().concat(Array(self.blocks.to_le_bytes()))
    }

    fn deserialize(bytes: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        let (state, blocks) = bytes.split_last_chunk().ok_or(DeserializeStateError)?;
        let mut core = Self::default();
        core.state.copy_from_slice(state);
        core.blocks = u64::from_le_bytes(*blocks);
        // No message is that long.
        if core.blocks >= (1 << 61) / C::Block::U64 {
            return Err(DeserializeStateError);
        }
        Ok(core)
    }
}

impl<C: Compression> Drop for HasherCore<C> {
    #[inline]
    fn drop(&mut self) {
        wipe_value(&mut self.state);
        wipe_value(&mut self.blocks);
    }
}

#[cfg(feature = "zeroize")]
impl<C: Compression> zeroize::ZeroizeOnDrop for HasherCore<C> {}
