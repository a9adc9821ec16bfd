//! Prints the instructions that each recommended type and its peers take, and holds ours to budgets.

#![no_std]
#![no_main]

use areion::{Digest, FixedHash};
use core::hint::black_box;
use cortex_m_semihosting::{debug, hprintln};
use firmware::{boot, instructions};
use panic_semihosting as _;
use rocca::{AeadInOut, KeyInit};

/// A name, the count for a message, and the most that it may be at 64 and at 1536 bytes.
type Row = (&'static str, fn(&mut [u8]) -> u32, [u32; 2]);

const PEER: [u32; 2] = [u32::MAX; 2];

const ROWS: &[Row] = &[
    ("`RoccaS`", encrypt::<rocca::RoccaS>, [57_000, 154_000]),
    ("`aes-gcm`, 256-bit key", encrypt::<aes_gcm::Aes256Gcm>, PEER),
    ("`chacha20poly1305`", encrypt::<chacha20poly1305::ChaCha20Poly1305>, PEER),
    ("`Areion256Opp`", encrypt::<areion::Areion256Opp>, [36_000, 290_000]),
    ("`aes-gcm`, 128-bit key", encrypt::<aes_gcm::Aes128Gcm>, PEER),
    ("`Areion512Md`", digest::<areion::Areion512Md>, [42_000, 645_000]),
    ("`sha2`, SHA-256", digest::<sha2::Sha256>, PEER),
    ("`Areion256Dm`, each 32 bytes", hash::<areion::Areion256Dm, 32>, [11_000, 255_000]),
    ("`Areion512Dm`, each 64 bytes", hash::<areion::Areion512Dm, 64>, [14_000, 335_000]),
    ("`Haraka512R6`, each 64 bytes", hash::<haraka::Haraka512R6, 64>, [16_000, 385_000]),
];

/// With 13 bytes of associated data, and the key set up before.
fn encrypt<A: AeadInOut + KeyInit>(message: &mut [u8]) -> u32 {
    let (cipher, nonce) = (A::new(&black_box(Default::default())), black_box(Default::default()));
    instructions(&mut || {
        black_box(&cipher.encrypt_inout_detached(&nonce, black_box(&[1; 13]), message.into()));
    })
}

fn digest<H: Digest>(message: &mut [u8]) -> u32 {
    instructions(&mut || _ = black_box(H::digest(&*message)))
}

fn hash<H: FixedHash<N>, const N: usize>(message: &mut [u8]) -> u32 {
    let inputs = message.as_chunks().0;
    let outputs = &mut [[0; 32]; 128][..inputs.len()];
    instructions(&mut || H::hash_many(inputs, black_box(outputs)).unwrap())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut within_budgets = true;
    hprintln!("| Instructions | 64 B | 1536 B | 4 KiB |\n|---|--:|--:|--:|");
    for (name, count, budgets) in ROWS {
        let [short, long, page] =
            [64, 1536, 4096].map(|len| count(black_box(&mut [7; 4096][..len])));
        hprintln!("| {} | {} | {} | {} |", name, short, long, page);
        within_budgets &= short <= budgets[0] && long <= budgets[1];
    }
    let verify = &mut || assert!(boot::is_authentic(black_box(&boot::IMAGE), boot::SIGNATURE));
    hprintln!("\nThe boot check of 4 KiB takes {} instructions.\n", instructions(verify));
    assert!(within_budgets, "a count is over its budget");
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!()
}
