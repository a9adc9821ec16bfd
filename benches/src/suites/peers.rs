//! Every AEAD behind one interface, keyed once and in place.

use rocca::aead::{AeadInOut, KeyInit, Tag};

pub use calls::AD;

pub trait Sealer: 'static {
    type Tag: 'static;

    fn new() -> Self;
    fn seal(&self, buffer: &mut [u8]) -> Self::Tag;
    /// Whether the message was authentic.
    fn open(&self, buffer: &mut [u8], tag: &Self::Tag) -> bool;
}

pub struct RustCrypto<A>(pub A);

impl<A: AeadInOut + KeyInit + 'static> Sealer for RustCrypto<A> {
    type Tag = Tag<A>;

    fn new() -> Self {
        Self(A::new(&Default::default()))
    }

    fn seal(&self, buffer: &mut [u8]) -> Tag<A> {
        self.0.encrypt_inout_detached(&Default::default(), AD, buffer.into()).unwrap()
    }

    fn open(&self, buffer: &mut [u8], tag: &Tag<A>) -> bool {
        self.0.decrypt_inout_detached(&Default::default(), AD, buffer.into(), tag).is_ok()
    }
}

/// `aws-lc-rs` copies the API of `ring`, except in how it takes a detached tag.
macro_rules! gcm {
    ($name:ident, $library:ident, |$key:ident, $nonce:ident, $ad:ident, $buffer:ident, $tag:ident| $open:expr) => {
        pub struct $name($library::aead::LessSafeKey);

        const _: () = {
            use $library::aead::{AES_256_GCM, Aad, LessSafeKey, Nonce, Tag, UnboundKey};

            impl Sealer for $name {
                type Tag = Tag;

                fn new() -> Self {
                    Self(LessSafeKey::new(UnboundKey::new(&AES_256_GCM, &[0; 32]).unwrap()))
                }

                fn seal(&self, buffer: &mut [u8]) -> Tag {
                    let nonce = Nonce::assume_unique_for_key([0; 12]);
                    self.0.seal_in_place_separate_tag(nonce, Aad::from(AD), buffer).unwrap()
                }

                fn open(&self, $buffer: &mut [u8], $tag: &Tag) -> bool {
                    let ($key, $nonce, $ad) =
                        (&self.0, Nonce::assume_unique_for_key([0; 12]), Aad::from(AD));
                    $open.is_ok()
                }
            }
        };
    };
}

gcm!(Ring, ring, |key, nonce, ad, buffer, tag| key.open_in_place_separate_tag(
    nonce,
    ad,
    *tag,
    buffer,
    0..
));
gcm!(AwsLc, aws_lc_rs, |key, nonce, ad, buffer, tag| key.open_in_place_separate_tag(
    nonce,
    ad,
    tag.as_ref(),
    buffer
));

/// Libraries that take the key and nonce anew for each message, and have no key set-up to spare.
macro_rules! unkeyed {
    ($($name:ident: $tag:literal = $cipher:expr;)*) => {$(
        pub struct $name;

        impl Sealer for $name {
            type Tag = [u8; $tag];

            fn new() -> Self {
                Self
            }

            fn seal(&self, buffer: &mut [u8]) -> Self::Tag {
                $cipher.encrypt_in_place(buffer, AD)
            }

            fn open(&self, buffer: &mut [u8], tag: &Self::Tag) -> bool {
                $cipher.decrypt_in_place(buffer, tag, AD).is_ok()
            }
        }
    )*};
}

unkeyed! {
    Aegis256: 16 = aegis::aegis256::Aegis256::<16>::new(&[0; 32], &[0; 32]);
    Aegis256X2: 16 = aegis::aegis256x2::Aegis256X2::<16>::new(&[0; 32], &[0; 32]);
    Aegis256X4: 16 = aegis::aegis256x4::Aegis256X4::<16>::new(&[0; 32], &[0; 32]);
    Aegis128X2: 16 = aegis::aegis128x2::Aegis128X2::<16>::new(&[0; 16], &[0; 16]);
    Aegis128X4: 16 = aegis::aegis128x4::Aegis128X4::<16>::new(&[0; 16], &[0; 16]);
    RegistryRocca: 32 = registry_rocca::Rocca::new(&[0; 16], &[0; 32]);
}
