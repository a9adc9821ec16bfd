//! AEGIS with a 16-byte tag: the C functions that the crate `aegis` links, and its own safe calls.

use calls::sealer::{AD, Buffer, Sealer, Tag};
use std::ffi::c_int;

static NONCE: [u8; 32] = [0; 32];

type Bytes = *const u8;
/// The output, the tag and its length; the input, the associated data, the nonce and the key.
type Encrypt = unsafe extern "C" fn(
    *mut u8,
    *mut u8,
    usize,
    Bytes,
    usize,
    Bytes,
    usize,
    Bytes,
    Bytes,
) -> c_int;
/// The output; the input, the tag, the associated data, the nonce and the key.
type Decrypt =
    unsafe extern "C" fn(*mut u8, Bytes, usize, Bytes, usize, Bytes, usize, Bytes, Bytes) -> c_int;

unsafe extern "C" {
    /// Picks the code for this CPU.
    safe fn aegis_init() -> c_int;
}

struct InC([u8; 32], Encrypt, Decrypt);

impl Sealer for InC {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
        let (len, (from, to)) = (buffer.len(), buffer.into_raw());
        let (ad, nonce, key) = (AD.as_ptr(), NONCE.as_ptr(), self.0.as_ptr());
        // SAFETY: each pointer covers its length, and no key or nonce has more than 32 bytes.
        unsafe { self.1(to, tag.as_mut_ptr(), 16, from, len, ad, AD.len(), nonce, key) };
    }

    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
        let (len, (from, to)) = (buffer.len(), buffer.into_raw());
        let (ad, nonce, key) = (AD.as_ptr(), NONCE.as_ptr(), self.0.as_ptr());
        // SAFETY: as above.
        unsafe { self.2(to, from, len, tag.as_ptr(), 16, ad, AD.len(), nonce, key) == 0 }
    }
}

macro_rules! in_c {
    ($($name:ident)*) => {$(
        pub fn $name(key: u8) -> Box<dyn Sealer> {
            unsafe extern "C" {
                #[link_name = concat!(stringify!($name), "_encrypt_detached")]
                fn encrypt(_: *mut u8, _: *mut u8, _: usize, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: Bytes) -> c_int;
                #[link_name = concat!(stringify!($name), "_decrypt_detached")]
                fn decrypt(_: *mut u8, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: usize, _: Bytes, _: Bytes) -> c_int;
            }
            assert_eq!(aegis_init(), 0);
            Box::new(InC([key; 32], encrypt, decrypt))
        }
    )*};
}

in_c!(aegis256 aegis256x2 aegis256x4 aegis128x2 aegis128x4);

macro_rules! in_the_crate {
    ($($name:ident = $cipher:ty;)*) => {$(
        /// From one buffer to another: with `COPIES` by a copy and a call in place, otherwise through
        /// `Encryptor` and `Decryptor`.
        pub fn $name<const COPIES: bool>(key: u8) -> Box<dyn Sealer> {
            struct Safe<const COPIES: bool>([u8; 32]);
            impl<const COPIES: bool> Sealer for Safe<COPIES> {
                fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
                    let cipher = <$cipher>::new(&self.0, &NONCE);
                    tag[..16].copy_from_slice(&if COPIES {
                        cipher.encrypt_in_place(buffer.into_out_with_copied_in(), AD)
                    } else {
                        let (mut encryptor, (from, to)) = (cipher.encryptor(AD), apart(buffer));
                        encryptor.update(from, to);
                        encryptor.finalize()
                    });
                }

                fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
                    let (cipher, tag) = (<$cipher>::new(&self.0, &NONCE), tag.first_chunk().unwrap());
                    if COPIES {
                        return cipher.decrypt_in_place(buffer.into_out_with_copied_in(), tag, AD).is_ok();
                    }
                    let (from, to) = apart(buffer);
                    let mut decryptor = cipher.decryptor(AD, to);
                    decryptor.update(from).is_ok() && decryptor.finalize(tag).is_ok()
                }
            }
            Box::new(Safe::<COPIES>([key; 32]))
        }
    )*};
}

in_the_crate! {
    crate_256x2 = aegis::aegis256x2::Aegis256X2<16>;
    crate_256x4 = aegis::aegis256x4::Aegis256X4<16>;
}

fn apart(buffer: Buffer<'_>) -> (&[u8], &mut [u8]) {
    let (len, (from, to)) = (buffer.len(), buffer.into_raw());
    assert!(len == 0 || from != to.cast_const(), "these calls take two buffers");
    // SAFETY: the two buffers of an `InOutBuf` are the same or do not overlap, and each has `len` bytes.
    unsafe { (std::slice::from_raw_parts(from, len), std::slice::from_raw_parts_mut(to, len)) }
}
