//! Runs the one algorithm that `ALGORITHM` named at compile time, and prints the stack it took.
//!
//! The algorithm's flash is this program's size less that of a build that names none.

#![no_std]
#![no_main]

use areion::{Digest, FixedHash};
use core::hint::black_box;
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use rocca::{AeadInOut, KeyInit};

const CHOSEN: Option<fn(&mut [u8])> = find(&[
    ("RoccaS", aead::<rocca::RoccaS>),
    ("Rocca2023", aead::<rocca::Rocca2023>),
    ("Areion256Opp", aead::<areion::Areion256Opp>),
    ("Areion512Opp", aead::<areion::Areion512Opp>),
    ("Aes256Gcm", aead::<aes_gcm::Aes256Gcm>),
    ("ChaCha20Poly1305", aead::<chacha20poly1305::ChaCha20Poly1305>),
    ("Sha256", digest::<sha2::Sha256>),
    ("Areion256Dm", fixed_hash::<areion::Areion256Dm, 32>),
    ("Areion512Dm", fixed_hash::<areion::Areion512Dm, 64>),
    ("Areion512Md", digest::<areion::Areion512Md>),
    ("Haraka256", fixed_hash::<haraka::Haraka256, 32>),
    ("Haraka512", fixed_hash::<haraka::Haraka512, 64>),
    ("Haraka512R6", fixed_hash::<haraka::Haraka512R6, 64>),
    ("HarakaS", xof),
    ("Simpira256Dm", fixed_hash::<simpira::Simpira256Dm, 32>),
    ("Simpira512Md", digest::<simpira::Simpira512Md>),
    ("Haraka128fSimple", signature),
    ("BootCheck", boot_check),
    ("OpenFile", open_file),
    ("Swifftx256", digest::<swifftx::Swifftx256>),
    ("Rijndael256", block_cipher),
    ("AbreastDm", digest::<aes_hashes::AbreastDm>),
    ("DaviesMeyer", digest::<aes_hashes::DaviesMeyer>),
    ("Hirose", digest::<aes_hashes::Hirose>),
    ("KnudsenPreneel", digest::<aes_hashes::KnudsenPreneel>),
    ("LaneStar", digest::<aes_hashes::LaneStar>),
    ("Lp231", digest::<aes_hashes::Lp231>),
    ("Lp362", digest::<aes_hashes::Lp362>),
    ("LuffaStar", digest::<aes_hashes::LuffaStar>),
    ("Mdc2", digest::<aes_hashes::Mdc2>),
    ("Mjh", digest::<aes_hashes::Mjh>),
    ("MjhDouble", digest::<aes_hashes::MjhDouble>),
    ("Qpb", digest::<aes_hashes::Qpb>),
    ("Peyrin1", digest::<aes_hashes::Peyrin1>),
    ("Peyrin2", digest::<aes_hashes::Peyrin2>),
    ("ShrimptonStam", digest::<aes_hashes::ShrimptonStam>),
]);

fn aead<A: AeadInOut + KeyInit>(data: &mut [u8]) {
    let (cipher, nonce) = (A::new(&black_box(Default::default())), black_box(Default::default()));
    let (ad, message) = data.split_at_mut(data.len() / 2);
    let tag = cipher.encrypt_inout_detached(&nonce, ad, message.into()).unwrap_or_default();
    assert!(cipher.decrypt_inout_detached(&nonce, ad, message.into(), &tag).is_ok());
    assert!(cipher.decrypt_inout_detached(&nonce, ad, message.into(), &tag).is_err());
}

fn fixed_hash<H: FixedHash<N>, const N: usize>(data: &mut [u8]) {
    black_box(data.first_chunk().map(H::hash));
}

fn digest<H: Digest>(data: &mut [u8]) {
    black_box(H::digest(data));
}

fn xof(data: &mut [u8]) {
    let (input, output) = data.split_at_mut(100);
    <haraka::HarakaS as haraka::ExtendableOutput>::digest_xof(input, output);
}

fn signature(data: &mut [u8]) {
    use sphincs_haraka::{Haraka128fSimple, Signer, SigningKey, Verifier};
    let Ok(key) = SigningKey::<Haraka128fSimple>::from_seed(&data[..48]) else { return };
    assert!(key.as_ref().verify(data, &key.sign(data)).is_ok());
}

/// The image and its signature are not part of the program, so they are not counted.
fn boot_check(data: &mut [u8]) {
    // SAFETY: the board's flash is at least this long, and never changes.
    let signature = unsafe { core::slice::from_raw_parts(black_box(0x100 as *const u8), 7856) };
    assert!(!firmware::boot::is_authentic(data, signature));
}

/// It gets the header of an image, and refuses the chunk behind that.
fn open_file(data: &mut [u8]) {
    let key = rocca::file::FileKey::from_bytes(black_box(&[7; 32]));
    const START: [u8; 64] = *include_bytes!("../image.sealed").first_chunk().unwrap();
    data[..64].copy_from_slice(&START);
    let read = |at: usize, buffer: &mut [u8]| buffer.copy_from_slice(&data[at..][..buffer.len()]);
    let outcome = firmware::update::open(&key, data.len(), read, |chunk| _ = black_box(chunk));
    assert!(outcome == Err(rocca::file::Error::Damaged));
}

fn block_cipher(_: &mut [u8]) {
    use rijndael256::{BlockCipherDecrypt, BlockCipherEncrypt, Rijndael256};
    let (cipher, block) =
        (Rijndael256::new(&black_box(Default::default())), &mut Default::default());
    cipher.encrypt_block(black_box(block));
    cipher.decrypt_block(black_box(block));
}

type Entry = (&'static str, fn(&mut [u8]));

const fn find(table: &[Entry]) -> Option<fn(&mut [u8])> {
    let Some(wanted) = option_env!("ALGORITHM") else { return None };
    match table {
        [(name, run), ..] if name.as_bytes().eq_ignore_ascii_case(wanted.as_bytes()) => Some(*run),
        [_, rest @ ..] => find(rest),
        [] => panic!("no such algorithm"),
    }
}

const PAINT: u32 = 0x5ca1_ab1e;
const PAINTED_WORDS: usize = 64 * 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut data = [1; 650];
    let top = cortex_m::register::msp::read() as *mut u32;
    for depth in 1..=PAINTED_WORDS {
        // SAFETY: RAM below the stack pointer is unused, and no interrupt is on.
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    if let Some(run) = black_box(CHOSEN) {
        run(black_box(&mut data));
    }
    let mut depth = PAINTED_WORDS;
    // SAFETY: these are the words that were painted above.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    hprintln!("{}", 4 * depth);
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!()
}
