//! Every AEAD behind one interface, and the rivals that need `target-cpu=native` for their speed.

use rocca::aead::inout::InOutBuf;
use rocca::aead::{AeadInOut, KeyInit};

/// The associated data of every benchmark.
pub const AD: &[u8] = &[0x17; 13];

/// Room for any tag.
pub type Tag = [u8; 32];

/// One buffer or two.
pub type Buffer<'a> = InOutBuf<'a, 'a, u8>;

/// A cipher with its key set up. The nonce is zero. One that works only in place copies first.
pub trait Sealer: Send + Sync {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag);
    /// Whether the message was authentic.
    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool;
}

/// Sets up the key that repeats one byte.
pub type NewSealer = fn(u8) -> Box<dyn Sealer>;

/// The input and the output, unless they are one buffer.
pub fn apart(buffer: Buffer<'_>) -> Result<(&[u8], &mut [u8]), &mut [u8]> {
    let len = buffer.len();
    let (input, output) = buffer.into_raw();
    // SAFETY: the two are borrowed for the same lifetime, and are either equal or disjoint.
    unsafe {
        let output = std::slice::from_raw_parts_mut(output, len);
        match input == output.as_ptr() {
            true => Err(output),
            false => Ok((std::slice::from_raw_parts(input, len), output)),
        }
    }
}

struct RustCrypto<A>(A);

pub fn rust_crypto<A: AeadInOut + KeyInit + Send + Sync + 'static>(key: u8) -> Box<dyn Sealer> {
    Box::new(RustCrypto(A::new_from_slice(&[key; 32][..A::key_size()]).unwrap()))
}

impl<A: AeadInOut + Send + Sync> Sealer for RustCrypto<A> {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
        let made = self.0.encrypt_inout_detached(&Default::default(), AD, buffer).unwrap();
        tag[..made.len()].copy_from_slice(&made);
    }

    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
        let tag = tag[..size_of::<rocca::aead::Tag<A>>()].try_into().unwrap();
        self.0.decrypt_inout_detached(&Default::default(), AD, buffer, tag).is_ok()
    }
}

/// It needs two buffers.
struct Hiae([u8; 32]);

#[unsafe(no_mangle)]
pub fn new_hiae(key: u8) -> Box<dyn Sealer> {
    Box::new(Hiae([key; 32]))
}

impl Sealer for Hiae {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
        let (input, output) = apart(buffer).unwrap();
        tag[..16]
            .copy_from_slice(&hiae::encrypt_into(input, AD, &self.0, &[0; 16], output).unwrap());
    }

    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
        let ((input, output), tag) = (apart(buffer).unwrap(), tag.first_chunk().unwrap());
        hiae::decrypt_into(input, tag, AD, &self.0, &[0; 16], output).is_ok()
    }
}

struct RegistryRocca([u8; 32]);

#[unsafe(no_mangle)]
pub fn new_registry_rocca(key: u8) -> Box<dyn Sealer> {
    Box::new(RegistryRocca([key; 32]))
}

impl Sealer for RegistryRocca {
    fn seal(&self, buffer: Buffer<'_>, tag: &mut Tag) {
        let cipher = registry_rocca::Rocca::new(&[0; 16], &self.0);
        *tag = cipher.encrypt_in_place(buffer.into_out_with_copied_in(), AD);
    }

    fn open(&self, buffer: Buffer<'_>, tag: &Tag) -> bool {
        let cipher = registry_rocca::Rocca::new(&[0; 16], &self.0);
        cipher.decrypt_in_place(buffer.into_out_with_copied_in(), tag, AD).is_ok()
    }
}

#[unsafe(no_mangle)]
pub fn new_aes_gcm(key: u8) -> Box<dyn Sealer> {
    rust_crypto::<aes_gcm::Aes256Gcm>(key)
}
