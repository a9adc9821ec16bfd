//! AEGIS with a 16-byte tag. The crate `aegis` works only in place, but the C functions that it
//! links also take two buffers.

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
        pub fn $name(key: u8) -> Box<dyn Sealer> {
            struct InPlace([u8; 32]);
            impl Sealer for InPlace {
                fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
                    let (cipher, buffer) = (<$cipher>::new(&self.0, &[0; 32]), buffer.into_out_with_copied_in());
                    tag[..16].copy_from_slice(&cipher.encrypt_in_place(buffer, AD));
                }

                fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
                    let (cipher, buffer) = (<$cipher>::new(&self.0, &[0; 32]), buffer.into_out_with_copied_in());
                    cipher.decrypt_in_place(buffer, tag.first_chunk().unwrap(), AD).is_ok()
                }
            }
            Box::new(InPlace([key; 32]))
        }
    )*};
}

in_the_crate! {
    crate_256x2 = aegis::aegis256x2::Aegis256X2<16>;
    crate_256x4 = aegis::aegis256x4::Aegis256X4<16>;
}
