//! Checks the signature of an image and a vector of every `no_std` crate, opens an encrypted image,
//! and exchanges frames with a counter nonce.

#![no_std]
#![no_main]

mod link;

use areion::{Digest, FixedHash};
use cortex_m_semihosting::{debug, hprintln};
use firmware::{boot, update};
use hex_literal::hex;
use link::{Saved, Side};
use panic_semihosting as _;
use rijndael256::BlockCipherEncrypt;
use rocca::file::{Error, FileKey};
use rocca::{AeadInOut, KeyInit};
use sphincs_haraka::{Haraka128fSimple, Signer, SigningKey, Verifier};

fn check_vectors() {
    assert_eq!(aes_round::backend_name(), "soft");
    assert_eq!(aes_hashes::DaviesMeyer::digest(b"")[..6], hex!("1bbe57bbf762"));
    assert_eq!(areion::Areion512Md::digest(b"abc")[..8], hex!("15f78f49050f4782"));
    assert_eq!(
        haraka::Haraka256::hash(&core::array::from_fn(|i| i as u8))[..8],
        hex!("8027ccb87949774b")
    );
    assert_eq!(simpira::Simpira256Dm::hash(&[0; 32])[..8], hex!("6b95ca7d8cda46cf"));
    assert_eq!(swifftx::Swifftx256::digest(b"abc")[..8], hex!("b76bf4fdfcf51bcb"));

    let mut block = [0; 32].into();
    rijndael256::Rijndael256::new(&[0; 32].into()).encrypt_block(&mut block);
    assert_eq!(block[..8], hex!("c6227e7740b7e53b"));

    let cipher = rocca::RoccaS::new(&[0; 32].into());
    let tag =
        cipher.encrypt_inout_detached(&[0; 16].into(), &[0; 32], [0; 64].as_mut_slice().into());
    assert_eq!(tag.unwrap()[..8], hex!("8df934d1483710c9"));

    let seed = hex!("d6f596f9b4a29ee2a500ed0eb61978cc700d070d35c14b35" "c6123c7fc86583b5d897e4fd0681655afdfd343504cce5c8");
    let key = SigningKey::<Haraka128fSimple>::from_seed(&seed).unwrap();
    assert_eq!(key.as_ref().to_bytes()[16..], hex!("830b2347cd8eb6f9bb8478951108f81c"));
    key.as_ref().verify(b"firmware", &key.sign(b"firmware")).unwrap();
}

fn open_image() {
    // The vendor has sealed 20,000 bytes of `Z`. A real key comes from provisioning.
    let (image, key) = (include_bytes!("image.sealed"), FileKey::from_bytes(&[7; 32]));
    let mut len = 0;
    let read = |at: usize, buffer: &mut [u8]| buffer.copy_from_slice(&image[at..][..buffer.len()]);
    let count = |chunk: &[u8]| len += chunk.iter().filter(|&&byte| byte == b'Z').count();
    assert_eq!(update::open(&key, image.len(), read, count), Ok(()));
    assert_eq!(len, 20_000);
    for cut in [0, 8 + 56 + 16416, image.len() - 1] {
        assert_eq!(update::open(&key, cut, read, |_| {}), Err(Error::Damaged));
    }
    assert_eq!(
        update::open(&FileKey::from_bytes(&[8; 32]), image.len(), read, |_| {}),
        Err(Error::WrongKey)
    );
}

/// Stands in for a write to flash.
fn save_to(place: &mut u32) -> impl FnOnce(u32) -> bool {
    |count| {
        *place = count;
        true
    }
}

fn exchange_frames() {
    // A real key comes from provisioning. Each side is reset before each of its calls.
    let resume = |side, saved| link::resume(&[7; 16], side, saved);
    let (mut device, mut gateway) = (Saved::default(), Saved::default());
    for reading in [*b"21.5 C", *b"21.7 C"] {
        let up = resume(Side::Device, device).0.seal(reading, save_to(&mut device.sent)).unwrap();
        let down = resume(Side::Gateway, gateway).0.seal(reading, save_to(&mut gateway.sent));
        let (down, mut damaged) = (down.unwrap(), up.clone());
        assert_ne!(up.payload, down.payload, "the directions share a nonce");
        damaged.payload[0] ^= 1;
        assert_eq!(resume(Side::Gateway, gateway).1.open(up.clone(), |_| false), None, "not saved");

        let mut open =
            |frame| resume(Side::Gateway, gateway).1.open(frame, save_to(&mut gateway.received));
        assert_eq!(open(damaged), None);
        assert_eq!(open(down), None, "its own frame");
        assert_eq!(open(up.clone()), Some(reading));
        assert_eq!(open(up), None, "a replay");
    }
    assert!(resume(Side::Device, device).0.seal([0], |_| false).is_none(), "not saved");
}

#[cortex_m_rt::entry]
fn main() -> ! {
    assert!(boot::is_authentic(&boot::IMAGE, boot::SIGNATURE));
    assert!(!boot::is_authentic(&boot::IMAGE[1..], boot::SIGNATURE));
    check_vectors();
    open_image();
    exchange_frames();
    hprintln!("every vector and frame passed");
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!()
}
