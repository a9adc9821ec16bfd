//! AES-256-GCM from `ring` and `aws-lc-rs`.

use calls::sealer::{AD, Buffer, Sealer, Tag, apart};

mod of_ring {
    use super::*;
    use ring::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};

    struct Gcm(LessSafeKey);

    pub fn new(key: u8) -> Box<dyn Sealer> {
        Box::new(Gcm(LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &[key; 32]).unwrap())))
    }

    impl Sealer for Gcm {
        fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
            let (nonce, buffer) =
                (Nonce::assume_unique_for_key([0; 12]), buffer.into_out_with_copied_in());
            let made = self.0.seal_in_place_separate_tag(nonce, Aad::from(AD), buffer).unwrap();
            tag[..16].copy_from_slice(made.as_ref());
        }

        fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
            let (nonce, buffer) =
                (Nonce::assume_unique_for_key([0; 12]), buffer.into_out_with_copied_in());
            let tag = tag[..16].try_into().unwrap();
            self.0.open_in_place_separate_tag(nonce, Aad::from(AD), tag, buffer, 0..).is_ok()
        }
    }
}

mod of_aws_lc {
    use super::*;
    use aws_lc_rs::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, UnboundKey};

    struct Gcm(LessSafeKey);

    pub fn new(key: u8) -> Box<dyn Sealer> {
        Box::new(Gcm(LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &[key; 32]).unwrap())))
    }

    impl Sealer for Gcm {
        fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
            let (nonce, ad, tag) = (Nonce::from(&[0; 12]), Aad::from(AD), &mut tag[..16]);
            match apart(buffer) {
                Ok((from, to)) => {
                    self.0.seal_out_of_place_scatter(nonce, ad, from, to, &[], tag).unwrap()
                }
                Err(both) => tag.copy_from_slice(
                    self.0.seal_in_place_separate_tag(nonce, ad, both).unwrap().as_ref(),
                ),
            }
        }

        fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
            let (nonce, ad, tag) = (Nonce::from(&[0; 12]), Aad::from(AD), &tag[..16]);
            match apart(buffer) {
                Ok((from, to)) => self.0.open_separate_gather(nonce, ad, from, tag, to).is_ok(),
                Err(both) => self.0.open_in_place_separate_tag(nonce, ad, tag, both).is_ok(),
            }
        }
    }
}

pub use {of_aws_lc::new as aws_lc, of_ring::new as ring};
