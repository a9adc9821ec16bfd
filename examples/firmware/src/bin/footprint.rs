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
    ("Areion256Dm", fixed_hash::<areion::Areion256Dm, 32>),
    ("Areion512Dm", fixed_hash::<areion::Areion512Dm, 64>),
    ("Areion512Md", digest::<areion::Areion512Md>),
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
