//! Encrypting and decrypting one whole message.

use crate::definition::Edition;
use crate::state::{Mode, State};
use aead::Error;
use aead::inout::InOutBuf;
use aes_round::__internal::{Backend, Bytes32, Kernel, Lanes, tags_match};
use core::marker::PhantomData;

/// The key, nonce and associated data of a message.
pub(crate) struct Context<'a> {
    pub(crate) backend: Backend,
    pub(crate) key: &'a Bytes32,
    pub(crate) nonce: &'a [u8],
    pub(crate) ad: &'a [u8],
}

impl Context<'_> {
    /// Returns the tag, padded with zeros.
    #[inline]
    pub(crate) fn encrypt<E: Edition>(
        &self,
        mut buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Bytes32, Error> {
        if self.ad.len() as u64 > E::AD_MAX {
            return Err(Error);
        }
        Ok(self.pass::<E>(Mode::Encrypt, &mut buffer))
    }

    #[inline]
    pub(crate) fn decrypt<E: Edition>(
        &self,
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        if self.ad.len() as u64 > E::AD_MAX {
            return Err(Error);
        }
        let expected = self.pass::<E>(Mode::Decrypt, &mut buffer);
        if tags_match(&expected[..tag.len()], tag) {
            return Ok(());
        }
        self.restore::<E>(buffer.into_out());
        Err(Error)
    }

    /// Turns the plaintext of a forgery back into its ciphertext.
    #[cold]
    fn restore<E: Edition>(&self, plaintext: &mut [u8]) {
        self.pass::<E>(Mode::Encrypt, &mut plaintext.into());
    }

    #[inline]
    fn pass<E: Edition>(&self, mode: Mode, buffer: &mut InOutBuf<'_, '_, u8>) -> Bytes32 {
        self.backend.run(Pass::<E> { context: self, mode, buffer, edition: PhantomData })
    }
}

// It holds only references. Copying a struct that was just written defeats store forwarding, and stalls until
// all earlier work has retired.
struct Pass<'a, 'i, 'o, E> {
    context: &'a Context<'a>,
    mode: Mode,
    buffer: &'a mut InOutBuf<'i, 'o, u8>,
    edition: PhantomData<E>,
}

impl<E: Edition> Kernel for Pass<'_, '_, '_, E> {
    type Output = Bytes32;
    const USES_XOR3: bool = E::IS_ROCCA_S;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Bytes32 {
        let Context { key, nonce, ad, .. } = *self.context;
        let len = self.buffer.len();
        let mut state = State::<E, _>::start(lanes.one(), key, nonce);
        state.absorb(ad);
        state.crypt(self.mode, self.buffer.reborrow());
        state.tag_bytes(ad.len() as u64, len as u64)
    }
}
