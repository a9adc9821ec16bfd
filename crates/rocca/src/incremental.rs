//! Encrypting one message in pieces.

use crate::key::Rocca;
use crate::running::Running;
use crate::saved::Job;
use crate::state::Mode;
use aead::inout::InOutBuf;
use aead::{Error, Nonce, Tag};

/// An encryption that is taking its associated data.
///
/// Any split gives the bytes of a single call. There is no incremental decryptor, since it would
/// release plaintext before the tag is checked. `decrypt_vectored` opens a message whose pieces are
/// all in memory, and the module `file` serves inputs that are too long for that.
///
/// ```
/// # #[cfg(feature = "getrandom")] {
/// use rocca::aead::{Generate, Key, Nonce};
/// use rocca::{AeadInOut, KeyInit, RoccaS};
///
/// let (cipher, nonce) = (RoccaS::new(&Key::<RoccaS>::generate()), Nonce::<RoccaS>::generate());
/// let mut buffer = *b"in two pieces";
///
/// let mut encryptor = cipher.encryptor(&nonce);
/// encryptor.update_associated_data(b"header")?;
/// let mut encryptor = encryptor.into_message();
/// encryptor.encrypt(&mut buffer[..5])?;
/// encryptor.encrypt(&mut buffer[5..])?;
/// let tag = encryptor.finalize();
///
/// cipher.decrypt_inout_detached(&nonce, b"header", buffer.as_mut_slice().into(), &tag)?;
/// assert_eq!(&buffer, b"in two pieces");
/// # }
/// # Ok::<(), rocca::aead::Error>(())
/// ```
///
/// It cannot be cloned, since two messages would then share a nonce:
///
/// ```compile_fail,E0277
/// fn clones<T: Clone>() {}
/// clones::<rocca::Encryptor<rocca::RoccaS>>();
/// ```
pub struct Encryptor<C: Rocca> {
    running: Running<C>,
    ad_len: u64,
}

impl<C: Rocca> Encryptor<C> {
    /// Starts a message, as `cipher.encryptor(nonce)` does, in code that is generic over the cipher.
    #[inline]
    pub fn new(cipher: &C, nonce: &Nonce<C>) -> Self {
        Self { running: Running::start(cipher, nonce), ad_len: 0 }
    }

    /// Appends to the associated data.
    ///
    /// # Errors
    /// If it would pass the edition's limit. Nothing changes then.
    pub fn update_associated_data(&mut self, data: &[u8]) -> Result<(), Error> {
        self.ad_len = self
            .ad_len
            .checked_add(data.len() as u64)
            .filter(|&len| len <= C::AD_MAX)
            .ok_or(Error)?;
        self.running.absorb(data);
        Ok(())
    }

    /// Ends the associated data.
    #[inline]
    pub fn into_message(mut self) -> MessageEncryptor<C> {
        self.running.flush();
        MessageEncryptor { running: self.running, ad_len: self.ad_len, message_len: 0 }
    }
}

/// An encryption that is taking its message. [`Encryptor`] makes one.
pub struct MessageEncryptor<C: Rocca> {
    running: Running<C>,
    ad_len: u64,
    message_len: u64,
}

impl<C: Rocca> MessageEncryptor<C> {
    /// Encrypts the next piece in place.
    ///
    /// # Errors
    /// If the message would reach 2^64 bytes. Nothing changes then.
    pub fn encrypt(&mut self, buffer: &mut [u8]) -> Result<(), Error> {
        self.encrypt_inout(buffer.into())
    }

    /// Encrypts the next piece, in place or from one buffer to another.
    ///
    /// # Errors
    /// If the message would reach 2^64 bytes. Nothing changes then.
    pub fn encrypt_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) -> Result<(), Error> {
        self.message_len = self.message_len.checked_add(buffer.len() as u64).ok_or(Error)?;
        self.running.crypt(Mode::Encrypt, buffer);
        Ok(())
    }

    /// Ends the message.
    #[must_use = "the message cannot be decrypted without its tag"]
    #[inline]
    pub fn finalize(mut self) -> Tag<C> {
        self.running.flush();
        let job = &mut Job::Tag { ad_len: self.ad_len, message_len: self.message_len };
        let tag = C::resume(&mut self.running.saved, job);
        Tag::<C>::from_fn(|i| tag[i])
    }
}

aes_round::holds_secrets!(Encryptor<C: Rocca>);
aes_round::holds_secrets!(MessageEncryptor<C: Rocca>);

#[cfg(test)]
mod tests {
    use crate::{KeyInit, RoccaS};

    #[test]
    fn lengths_past_the_limits_change_nothing() {
        let mut encryptor = RoccaS::new(&[7; 32].into()).encryptor(&[1; 16].into());
        encryptor.ad_len = (1 << 61) - 1;
        assert!(encryptor.update_associated_data(b"ab").is_err());
        assert!(encryptor.update_associated_data(b"a").is_ok());

        let (mut encryptor, mut buffer) = (encryptor.into_message(), *b"ab");
        encryptor.message_len = u64::MAX - 1;
        assert!(encryptor.encrypt(&mut buffer).is_err());
        assert_eq!(&buffer, b"ab");
        assert!(encryptor.encrypt(&mut buffer[..1]).is_ok());
    }
}
