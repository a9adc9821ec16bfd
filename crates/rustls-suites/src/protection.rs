//! A traffic key and its IV, for TLS records and QUIC packets alike.

use aead::array::typenum::Unsigned;
use aead::{AeadInOut, KeyInit, Nonce, Tag};
use core::marker::PhantomData;
use rustls::Error;
use rustls::crypto::cipher::{AeadKey, Iv, NONCE_LEN};

/// The AEAD of a suite.
pub(crate) struct Algorithm<A>(PhantomData<A>);

impl<A> Algorithm<A> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

/// What makes a nonce unique: a record's or packet's number, and its path in multipath QUIC.
#[derive(Clone, Copy)]
pub(crate) struct Number(u128);

impl Number {
    pub(crate) fn new(path: u32, number: u64) -> Self {
        Self(u128::from(path) << 64 | u128::from(number))
    }
}

/// One direction of a connection.
pub(crate) struct Protection<A: AeadInOut> {
    cipher: A,
    /// rustls fixes the IV at 12 bytes, so a longer nonce ends in zeros.
    iv: Nonce<A>,
}

impl<A: AeadInOut + KeyInit> Protection<A> {
    pub(crate) fn new(key: &AeadKey, iv: &Iv) -> Self {
        let cipher = A::new_from_slice(key.as_ref()).expect("rustls derives a key of our length");
        let mut protection = Self { cipher, iv: Default::default() };
        protection.iv[..NONCE_LEN].copy_from_slice(iv.as_ref());
        protection
    }

    /// Encrypts `payload` in place, and returns its tag.
    pub(crate) fn seal(
        &self,
        number: Number,
        header: &[u8],
        payload: &mut [u8],
    ) -> Result<Tag<A>, Error> {
        let tag = self.cipher.encrypt_inout_detached(&self.nonce(number), header, payload.into());
        tag.map_err(|_| Error::EncryptError)
    }

    /// Decrypts a `payload` that ends in its tag, and returns the length of the plaintext.
    pub(crate) fn open(
        &self,
        number: Number,
        header: &[u8],
        payload: &mut [u8],
    ) -> Result<usize, Error> {
        let len = payload.len().checked_sub(A::TagSize::USIZE).ok_or(Error::DecryptError)?;
        let (body, tag) = payload.split_at_mut(len);
        let tag = <&Tag<A>>::try_from(&*tag).map_err(|_| Error::DecryptError)?;
        let verdict =
            self.cipher.decrypt_inout_detached(&self.nonce(number), header, body.into(), tag);
        verdict.map(|()| len).map_err(|_| Error::DecryptError)
    }

    fn nonce(&self, Number(number): Number) -> Nonce<A> {
        let mut nonce = self.iv.clone();
        for (byte, digit) in nonce.iter_mut().zip(&number.to_be_bytes()[16 - NONCE_LEN..]) {
            *byte ^= digit;
        }
        nonce
    }
}

impl<A: AeadInOut> Drop for Protection<A> {
    fn drop(&mut self) {
        zeroize::Zeroize::zeroize(self.iv.as_mut_slice());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_nonce_is_padded_on_the_right() {
        let protection = Protection::<rocca::Rocca2023>::new(&[0; 32].into(), &[1; 12].into());
        assert_eq!(
            protection.nonce(Number::new(0, 0x0102)),
            hex_literal::hex!("01010101 01010101 01010003 00000000")
        );
    }

    #[test]
    fn the_path_goes_into_the_nonce_as_in_rustls() {
        let (iv, path, number) = (Iv::from(*b"twelve bytes"), 0x8102_0304, 0x0506_0708_090a_0b0c);
        let ours = Protection::<rocca::RoccaS96>::new(&[0; 32].into(), &iv)
            .nonce(Number::new(path, number));
        assert_eq!(ours, rustls::crypto::cipher::Nonce::for_path(path, &iv, number).0);
    }
}
