//! The keystream mode of Rocca-S, behind the `cipher` traits.

use crate::RoccaS;
use crate::running::Running;
use crate::state::Mode;
use aes_round::__internal::{Backend, WithBackend};
use cipher::consts::{U16, U32};
use cipher::{
    InOutBuf, Iv, IvSizeUser, Key, KeyInit, KeyIvInit, KeySizeUser, StreamCipher, StreamCipherError,
};

/// Rocca-S as a plain stream cipher: a 32-byte key and a 16-byte IV. It cannot seek.
///
/// It has **no integrity**. The modes share no domain separation, so one key and IV must serve one
/// message in one mode. Its definition is not confirmed against the draft's own text.
pub struct RoccaSStream(Running<RoccaS>);

impl KeySizeUser for RoccaSStream {
    type KeySize = U32;
}

impl IvSizeUser for RoccaSStream {
    type IvSize = U16;
}

impl KeyIvInit for RoccaSStream {
    #[cfg_attr(not(feature = "precompile"), inline)]
    fn new(key: &Key<Self>, iv: &Iv<Self>) -> Self {
        Self(Running::start(&RoccaS::new(key), iv))
    }
}

impl StreamCipher for RoccaSStream {
    /// No program reaches the limit of 2^125 bytes.
    fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
        Ok(())
    }

    #[cfg_attr(not(feature = "precompile"), inline)]
    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        self.0.crypt(Mode::Keystream, buffer);
    }

    #[cfg_attr(not(feature = "precompile"), inline)]
    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream(buffer);
    }
}

#[doc(hidden)]
impl WithBackend for RoccaSStream {
    fn with_backend(mut self, backend: Backend) -> Self {
        self.0.saved.backend = backend;
        self
    }
}

aes_round::holds_secrets!(RoccaSStream);
