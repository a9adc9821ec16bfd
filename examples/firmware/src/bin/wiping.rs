//! With no feature, a drop wipes its secrets, and a call of `file` clears the stack.

#![no_std]
#![no_main]

#[path = "../../../../tests/list.rs"]
mod list;

use areion::{Digest, KeyInit};
use core::hint::black_box;
use core::mem::MaybeUninit;
use cortex_m_semihosting::{debug, hprintln};
use hex_literal::hex;
use panic_semihosting as _;
use rocca::file::FileKey;

static SECRET: [u8; 32] = *b"a secret to find.. in any place.";

/// Whether the memory from `start` on has the first 8 bytes of `secret`.
#[inline(always)]
fn has(start: *const u8, len: usize, secret: &[u8]) -> bool {
    // SAFETY: the callers give a part of RAM, which on this board is always readable.
    let byte = |at| unsafe { start.add(at).read_volatile() };
    (0..len - 7).any(|at| (0..8).all(|i| byte(at + i) == secret[i]))
}

fn assert_wiped<T>(value: T) {
    let value = &mut MaybeUninit::new(value);
    assert!(has(black_box(value.as_ptr()).cast(), size_of::<T>(), &SECRET), "the search is blind");
    // SAFETY: it is initialized, and not used again.
    unsafe { value.assume_init_drop() };
    assert!(
        !has(value.as_ptr().cast(), size_of::<T>(), &SECRET),
        "{}",
        core::any::type_name::<T>()
    );
}

fn cipher<C: KeyInit>() {
    assert_wiped(C::new_from_slice(&SECRET[..C::key_size()]).unwrap());
}

fn hasher<H: Digest>() {
    assert_wiped(H::new_with_prefix(&SECRET[..8]));
}

/// Whether `work` leaves `secret` on the stack.
#[inline(never)]
fn leaves(secret: &[u8], work: &dyn Fn()) -> bool {
    const BELOW: usize = 32 * 1024;
    let bottom = (cortex_m::register::msp::read() as usize - BELOW) as *mut u8;
    // SAFETY: RAM below the stack pointer is unused, and no interrupt is on.
    (0..BELOW - 256).for_each(|at| unsafe { bottom.add(at).write_volatile(0) });
    black_box(work)();
    has(bottom, BELOW, secret)
}

fn files() {
    let (magic, sealed) = include_bytes!("../image.sealed").split_at(8);
    let (header, body) = sealed.split_first_chunk().unwrap();
    let key = FileKey::from_bytes(&[7; 32]);
    // With no allocator an opener holds its key, so it lies above the stack that is searched.
    let opener = key.opener(magic, header, sealed.len() as u64).unwrap();
    let file_key = &hex!("ba7e1af246bb19ac");
    assert!(has((&raw const opener).cast(), size_of_val(&opener), file_key), "it is another key");
    assert!(leaves(&SECRET, &|| _ = black_box(&mut [SECRET; 40])), "the search is blind");
    assert!(!leaves(file_key, &|| _ = opener.open(0..u64::MAX, body, &mut [0; 20_000]).unwrap()));
    assert!(!leaves(file_key, &|| _ = opener.open(5..9, &body[..16416], &mut [0; 4]).unwrap()));
}

#[cortex_m_rt::entry]
fn main() -> ! {
    each!(rocca => cipher());
    each!(opp => cipher());
    each!(digest_many => hasher());
    each!(aes_hash => hasher());
    each!(swifftx => hasher());
    assert_wiped(FileKey::from_bytes(&SECRET));
    files();
    hprintln!("every secret is wiped");
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!()
}
