//! Any `AeadInOut` with a 16-byte tag as the packet protection of RFC 9001, section 5.

use crate::protection::{Number, Protection};
use aead::consts::U16;
use aead::{AeadInOut, KeyInit};
use aes::cipher::BlockCipherEncrypt;
use alloc::boxed::Box;
use core::marker::PhantomData;
use rustls::Error;
use rustls::crypto::cipher::{AeadKey, Iv};
use rustls::quic::{Algorithm, HeaderProtectionKey, PacketKey, Tag};

/// Neither cipher has analysed limits, so these are the lowest of rustls's standard suites.
const PACKET_LIMIT: u64 = 1 << 23;
const FORGERY_LIMIT: u64 = 1 << 36;

/// The AEAD `A` for packets, and `H`, which is AES with a key of the same size, for their headers.
pub(crate) struct Packets<A, H>(PhantomData<(A, H)>);

impl<A, H> Packets<A, H> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<A, H> Algorithm for Packets<A, H>
where
    A: AeadInOut<TagSize = U16> + KeyInit + Send + Sync + 'static,
    H: BlockCipherEncrypt<BlockSize = U16> + KeyInit<KeySize = A::KeySize> + Send + Sync + 'static,
{
    fn packet_key(&self, key: AeadKey, iv: Iv) -> Box<dyn PacketKey> {
        Box::new(Protection::<A>::new(&key, &iv))
    }

    fn header_protection_key(&self, key: AeadKey) -> Box<dyn HeaderProtectionKey> {
        let cipher = H::new_from_slice(key.as_ref()).expect("rustls derives a key of our length");
        Box::new(HeaderKey(cipher))
    }

    fn aead_key_len(&self) -> usize {
        A::key_size()
    }
}

impl<A: AeadInOut<TagSize = U16> + KeyInit + Send + Sync> PacketKey for Protection<A> {
    fn encrypt_in_place(
        &self,
        number: u64,
        header: &[u8],
        payload: &mut [u8],
    ) -> Result<Tag, Error> {
        self.encrypt_in_place_for_path(0, number, header, payload)
    }

    fn encrypt_in_place_for_path(
        &self,
        path: u32,
        number: u64,
        header: &[u8],
        payload: &mut [u8],
    ) -> Result<Tag, Error> {
        Ok(self.seal(Number::new(path, number), header, payload)?.as_slice().into())
    }

    fn decrypt_in_place<'a>(
        &self,
        number: u64,
        header: &[u8],
        payload: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        self.decrypt_in_place_for_path(0, number, header, payload)
    }

    fn decrypt_in_place_for_path<'a>(
        &self,
        path: u32,
        number: u64,
        header: &[u8],
        payload: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        let len = self.open(Number::new(path, number), header, payload)?;
        Ok(&payload[..len])
    }

    fn tag_len(&self) -> usize {
        16
    }

    fn confidentiality_limit(&self) -> u64 {
        PACKET_LIMIT
    }

    fn integrity_limit(&self) -> u64 {
        FORGERY_LIMIT
    }
}

/// The header protection of sections 5.4.1 and 5.4.3.
struct HeaderKey<H>(H);

impl<H: BlockCipherEncrypt<BlockSize = U16>> HeaderKey<H> {
    /// Adds the mask, or takes it off if the header `is_masked`. An error changes nothing.
    fn apply(
        &self,
        sample: &[u8],
        first: &mut u8,
        number: &mut [u8],
        is_masked: bool,
    ) -> Result<(), Error> {
        const LONG_HEADER: u8 = 0x80;
        let Ok(mut mask) = aes::Block::try_from(sample) else {
            return Err(Error::General("a header sample must have 16 bytes".into()));
        };
        if number.len() > 4 {
            return Err(Error::General("a packet number has at most 4 bytes".into()));
        }
        self.0.encrypt_block(&mut mask);
        let changed = *first ^ (mask[0] & if *first & LONG_HEADER == 0 { 0x1f } else { 0x0f });
        let number_len = usize::from(if is_masked { changed } else { *first } & 3) + 1;
        *first = changed;
        for (i, (byte, mask)) in number.iter_mut().zip(&mask[1..]).enumerate() {
            // The length is protected too, so all the bytes are treated alike.
            *byte ^= mask & (i.wrapping_sub(number_len) >> 8) as u8;
        }
        Ok(())
    }
}

impl<H: BlockCipherEncrypt<BlockSize = U16> + Send + Sync> HeaderProtectionKey for HeaderKey<H> {
    fn encrypt_in_place(
        &self,
        sample: &[u8],
        first: &mut u8,
        number: &mut [u8],
    ) -> Result<(), Error> {
        self.apply(sample, first, number, false)
    }

    fn decrypt_in_place(
        &self,
        sample: &[u8],
        first: &mut u8,
        number: &mut [u8],
    ) -> Result<(), Error> {
        self.apply(sample, first, number, true)
    }

    fn sample_len(&self) -> usize {
        16
    }
}
