//! The number of instructions must not depend on the key or the message.

#![no_std]
#![no_main]

use areion::{Digest, FixedHash, Permutation};
use core::hint::black_box;
use cortex_m_semihosting::{debug, hprintln};
use firmware::instructions;
use panic_semihosting as _;
use rocca::{AeadInOut, KeyInit};
use sphincs_haraka::{Haraka128fSimple, SigningKey};

/// A key, and then a message that ends in a short block.
type Secrets = [u8; 32 + 205];

type Subject = (&'static str, fn(&mut Secrets));

const SUBJECTS: &[Subject] = &[
    ("RoccaS", aead::<rocca::RoccaS>),
    ("Areion256Opp", aead::<areion::Areion256Opp>),
    ("Areion512Opp", aead::<areion::Areion512Opp>),
    ("Areion512Md", digest::<areion::Areion512Md>),
    ("Areion256Dm", hash::<areion::Areion256Dm, 32>),
    ("Areion512Dm", hash::<areion::Areion512Dm, 64>),
    ("Haraka512R6", hash::<haraka::Haraka512R6, 64>),
    ("Hirose", digest::<aes_hashes::Hirose>),
    ("Swifftx256", digest::<swifftx::Swifftx256>),
    ("key generation of Haraka128fSimple", generate),
];

fn aead<A: AeadInOut + KeyInit>(secrets: &mut Secrets) {
    let (key, rest) = secrets.split_at_mut(32);
    let (cipher, nonce) = (A::new_from_slice(&key[..A::key_size()]).unwrap(), Default::default());
    let (ad, message) = rest.split_at_mut(70);
    let tag = cipher.encrypt_inout_detached(&nonce, ad, message.into()).unwrap();
    assert!(cipher.decrypt_inout_detached(&nonce, b"forged", message.into(), &tag).is_err());
    assert!(cipher.decrypt_inout_detached(&nonce, ad, message.into(), &tag).is_ok());
}

fn digest<H: Digest>(secrets: &mut Secrets) {
    black_box(H::digest(secrets));
}

fn hash<H: FixedHash<N>, const N: usize>(secrets: &mut Secrets) {
    black_box(secrets.first_chunk().map(H::hash));
}

fn generate(secrets: &mut Secrets) {
    black_box(SigningKey::<Haraka128fSimple>::from_seed(&secrets[..48]).is_ok());
}

/// The control: one more instruction for some keys.
fn leaky(secrets: &mut Secrets) {
    aead::<rocca::RoccaS>(secrets);
    if secrets[0] & 1 == 1 {
        cortex_m::asm::nop();
    }
}

/// Zeros, ones, and two that look random.
fn secrets(index: u8) -> Secrets {
    let mut secrets = [0_u8.wrapping_sub(index); _];
    if index > 1 {
        secrets.iter_mut().zip(0..).for_each(|(byte, i)| *byte ^= i);
        areion::Areion256::permute_many(secrets.as_chunks_mut().0);
    }
    secrets
}

fn is_constant(run: fn(&mut Secrets)) -> bool {
    let counts = [0, 1, 2, 3].map(|index| {
        let secrets = &mut secrets(index);
        instructions(&mut || run(black_box(secrets)))
    });
    counts == [counts[0]; 4]
}

#[cortex_m_rt::entry]
fn main() -> ! {
    assert!(!is_constant(leaky), "the leaky control was not caught");
    for &(name, run) in SUBJECTS {
        assert!(is_constant(run), "the count of {name} depends on a secret");
    }
    hprintln!("{} counts are constant, and the control's is not", SUBJECTS.len());
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!()
}
