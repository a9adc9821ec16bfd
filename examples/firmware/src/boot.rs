//! A boot check: is an image signed by the vendor? The signature and the image stay in flash.

use hex_literal::hex;
use sphincs_haraka::{Haraka128sSimple, VerifyingKey};

const VENDOR: [u8; 32] = hex!("07070707070707070707070707070707aea6f601d1262e3afce6c54add5ff87b");

/// Stands in for an application.
pub static IMAGE: [u8; 4096] = [0x5a; 4096];
/// The vendor's signature of [`IMAGE`]. The seed of this example's key is 48 bytes of 7.
pub static SIGNATURE: &[u8] = include_bytes!("boot.sig");

/// Reads `image` a page at a time, as external flash requires.
pub fn is_authentic(image: &[u8], signature: &[u8]) -> bool {
    let key = VerifyingKey::<Haraka128sSimple>::from(VENDOR);
    let Ok(mut verifier) = key.verify_stream(signature) else { return false };
    image.chunks(256).for_each(|page| verifier.update(page));
    verifier.finalize_and_verify().is_ok()
}
