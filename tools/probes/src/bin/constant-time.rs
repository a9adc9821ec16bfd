//! Marks every secret as undefined memory, so that valgrind reports a branch or address that uses one.

use aes_round::__internal::Backend;
use probes::{Probe, SECRET_BYTES};
use std::hint::black_box;

const UNDEFINED: usize = 0x4d43_0001;
const DEFINED: usize = 0x4d43_0002;

fn request(code: usize, bytes: &[u8]) {
    let arguments = [code, bytes.as_ptr() as usize, bytes.len(), 0, 0, 0];
    // SAFETY: the rotations add up to whole turns, so a real CPU changes only its flags. Valgrind
    // takes them as a request.
    unsafe {
        std::arch::asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") 0_usize => _, options(nostack));
    }
}

fn main() {
    let mut secrets: [u8; SECRET_BYTES] = std::array::from_fn(|i| i as u8);
    // Through `black_box`, or the compiler would keep using the values that it knows.
    let secrets = &*black_box(&mut secrets);
    request(UNDEFINED, secrets);

    let lattices: Vec<_> = swifftx::__internal::Backend::available().collect();
    assert!(lattices.len() <= Backend::available().count());
    for (backend, &lattice) in Backend::available().zip(lattices.iter().cycle()) {
        let probe = Probe { backend, lattice, secrets };
        if let Some(kind) = std::env::args().nth(1) {
            return probe.leak(&kind);
        }
        probe.short_calls();
        probe.long_calls(|value| request(DEFINED, value));
        println!("checked {backend:?}, and SWIFFTX on {}", lattice.name());
    }
}
