//! Any `AeadInOut` as the record protection of RFC 8446, section 5.2.

use aead::array::typenum::Unsigned;
use aead::{AeadInOut, KeyInit, Tag};
use rustls::crypto::cipher::{
    AeadKey, InboundOpaqueMessage, InboundPlainMessage, Iv, MessageDecrypter, MessageEncrypter,
    NONCE_LEN, Nonce, OutboundOpaqueMessage, OutboundPlainMessage, PrefixedPayload,
    Tls13AeadAlgorithm, UnsupportedOperationError, make_tls13_aad,
};
use rustls::{ConnectionTrafficSecrets, ContentType, Error, ProtocolVersion};
use std::marker::PhantomData;

pub(crate) struct Records<A>(PhantomData<A>);

impl<A> Records<A> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<A: AeadInOut + KeyInit + Send + Sync + 'static> Tls13AeadAlgorithm for Records<A> {
    fn encrypter(&self, key: AeadKey, iv: Iv) -> Box<dyn MessageEncrypter> {
        Box::new(Protection::<A>::new(&key, iv))
    }

    fn decrypter(&self, key: AeadKey, iv: Iv) -> Box<dyn MessageDecrypter> {
        Box::new(Protection::<A>::new(&key, iv))
    }

    fn key_len(&self) -> usize {
        A::key_size()
    }

    fn extract_keys(
        &self,
        _: AeadKey,
        _: Iv,
    ) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError> {
        Err(UnsupportedOperationError)
    }
}

/// One direction of a connection.
struct Protection<A> {
    cipher: A,
    iv: Iv,
}

impl<A: AeadInOut + KeyInit> Protection<A> {
    fn new(key: &AeadKey, iv: Iv) -> Self {
        Self {
            cipher: A::new_from_slice(key.as_ref()).expect("rustls derives `key_len` bytes"),
            iv,
        }
    }

    /// rustls fixes the IV at 12 bytes, so a longer nonce ends in zeros.
    fn nonce(&self, seq: u64) -> aead::Nonce<A> {
        let mut nonce = aead::Nonce::<A>::default();
        nonce[..NONCE_LEN].copy_from_slice(&Nonce::new(&self.iv, seq).0);
        nonce
    }
}

impl<A: AeadInOut + KeyInit + Send + Sync> MessageEncrypter for Protection<A> {
    fn encrypt(
        &mut self,
        message: OutboundPlainMessage<'_>,
        seq: u64,
    ) -> Result<OutboundOpaqueMessage, Error> {
        let len = self.encrypted_payload_len(message.payload.len());
        let mut payload = PrefixedPayload::with_capacity(len);
        payload.extend_from_chunks(&message.payload);
        payload.extend_from_slice(&message.typ.to_array());
        let tag = self.cipher.encrypt_inout_detached(
            &self.nonce(seq),
            &make_tls13_aad(len),
            payload.as_mut().into(),
        );
        payload.extend_from_slice(&tag.map_err(|_| Error::EncryptError)?);
        Ok(OutboundOpaqueMessage::new(
            ContentType::ApplicationData,
            ProtocolVersion::TLSv1_2,
            payload,
        ))
    }

    fn encrypted_payload_len(&self, payload_len: usize) -> usize {
        payload_len + 1 + A::TagSize::USIZE
    }
}

impl<A: AeadInOut + KeyInit + Send + Sync> MessageDecrypter for Protection<A> {
    fn decrypt<'a>(
        &mut self,
        mut message: InboundOpaqueMessage<'a>,
        seq: u64,
    ) -> Result<InboundPlainMessage<'a>, Error> {
        let header = make_tls13_aad(message.payload.len());
        let len =
            message.payload.len().checked_sub(A::TagSize::USIZE).ok_or(Error::DecryptError)?;
        let (body, tag) = message.payload.split_at_mut(len);
        let tag = <&Tag<A>>::try_from(&*tag).map_err(|_| Error::DecryptError)?;
        self.cipher
            .decrypt_inout_detached(&self.nonce(seq), &header, body.into(), tag)
            .map_err(|_| Error::DecryptError)?;
        message.payload.truncate(len);
        message.into_tls13_unpadded_message()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_nonce_is_padded_on_the_right() {
        let cipher = areion::Areion256Opp::new(&[0; 16].into());
        let nonce = Protection { cipher, iv: Iv::from([1; 12]) }.nonce(0x0102);
        assert_eq!(nonce, hex_literal::hex!("01010101 01010101 01010003 00000000"));
    }
}
