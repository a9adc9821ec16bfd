//! Computes decimal places of pi and e. That takes minutes under an emulator, so it happens here.

use std::{env, fs, io, path::PathBuf};

/// Digits beyond those asked for, to absorb rounding.
const GUARD: usize = 12;

/// The decimal places of `f(1) * (c + f(2) * (c + ...))`, evaluated from the inside out.
fn places(count: usize, terms: u64, c: u64, fraction: fn(u64) -> (u64, u64)) -> Vec<u8> {
    const BASE: u64 = 1_000_000_000;
    let mut limbs = vec![0; (count + GUARD) / 9 + 2];
    for k in (1..terms).rev() {
        let (numerator, denominator) = fraction(k);
        limbs[0] += c;
        let mut carry = 0;
        for limb in limbs[1..].iter_mut().rev() {
            let product = *limb * numerator + carry;
            (*limb, carry) = (product % BASE, product / BASE);
        }
        limbs[0] = limbs[0] * numerator + carry;
        let mut remainder = 0;
        for limb in &mut limbs {
            let dividend = remainder * BASE + *limb;
            (*limb, remainder) = (dividend / denominator, dividend % denominator);
        }
    }
    let digits = limbs[1..].iter().flat_map(|limb| format!("{limb:09}").into_bytes());
    digits.map(|digit| digit - b'0').take(count).collect()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("pi"), places(24_300, 81_100, 2, |k| (k, 2 * k + 1)))?;
    fs::write(out.join("e"), places(9000, 3100, 1, |k| (1, k)))
}
