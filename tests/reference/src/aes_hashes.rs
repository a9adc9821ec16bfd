//! The 15 constructions, by their number in the paper's order, with this project's profile.

use crate::aes::encrypt;
use crate::modes::pad;
use sha2::{Digest, Sha256};
use std::ops::Add;

/// A byte string, whose `+` is XOR.
#[derive(Clone)]
struct B(Vec<u8>);

impl Add<&B> for &B {
    type Output = B;

    fn add(self, other: &B) -> B {
        assert_eq!(self.0.len(), other.0.len());
        B(crate::xor(&self.0, &other.0))
    }
}

impl Add<&B> for B {
    type Output = B;

    fn add(self, other: &B) -> B {
        &self + other
    }
}

fn join<const N: usize>(parts: [&B; N]) -> B {
    B(parts.iter().flat_map(|part| &part.0).copied().collect())
}

/// Parts of `size` bytes; those past the end are empty.
fn parts<const N: usize>(x: &B, size: usize) -> [B; N] {
    std::array::from_fn(|i| B(x.0.chunks(size).nth(i).unwrap_or_default().into()))
}

/// The first `len` bytes of `K_i`.
fn k(i: usize, len: usize) -> B {
    B(Sha256::digest(i.to_string())[..len].into())
}

fn c(i: usize) -> B {
    k(i, 16)
}

fn e(key: &B, x: &B) -> B {
    B(encrypt(&key.0, &x.0))
}

fn f(key: &B, x: &B) -> B {
    e(key, x) + x
}

/// `P_i` or `p_i`, by the length of `x`.
fn p(i: usize, x: &B) -> B {
    e(&k(i, x.0.len()), x)
}

/// `x^n * a`, in the field of its length.
fn shift(n: usize, a: &B) -> B {
    let mut a = a.0.clone();
    let modulus: u16 = if a.len() == 16 { 0x87 } else { 0x425 };
    for _ in 0..n {
        let mut carry = 0;
        for byte in &mut a {
            (*byte, carry) = (*byte << 1 | carry, *byte >> 7);
        }
        let [low, high] = (modulus * u16::from(carry)).to_le_bytes();
        (a[0], a[1]) = (a[0] ^ low, a[1] ^ high);
    }
    B(a)
}

fn multiply(a: &B, b: &B) -> B {
    let bits = (0..128).rev().map(|i| b.0[i / 8] >> (i % 8) & 1 == 1);
    bits.fold(B(vec![0; 16]), |sum, set| if set { shift(1, &sum) + a } else { shift(1, &sum) })
}

/// Luffa's doubling.
fn d(x: &B) -> B {
    let [a0, a1, a2, a3, a4, a5, a6, a7] = &parts(x, 4);
    join([a7, &(a0 + a7), a1, &(a2 + a7), &(a3 + a7), a4, a5, a6])
}

fn peyrin(calls: [(&B, &B); 5]) -> B {
    let y: Vec<_> = calls.iter().zip(1..).map(|(&(key, x), i)| f(key, &(x + &c(i)))).collect();
    join([&(&y[0] + &y[1] + &y[2]), &(&y[2] + &y[3] + &y[4])])
}

/// `Z = compress(V, M)`.
pub fn compress(id: u8, state: &[u8], block: &[u8]) -> Vec<u8> {
    let (v, m) = (&B(state.into()), &B(block.into()));
    let ([v1, v2, v3, v4], [m1, m2, m3, m4]) = (&parts(v, 16), &parts(m, 16));
    let z = match id {
        1 => join([&f(&join([v2, m]), v1), &(e(&join([m, v1]), &(v2 + &B(vec![0xff; 16]))) + v2)]),
        2 => f(m, v),
        3 => join([&f(&join([v2, m]), v1), &f(&join([v2, m]), &(v1 + &c(1)))]),
        4 => join([
            &f(&join([v2, v3]), &(v1 + &c(1))),
            &f(m, &(v4 + &c(2))),
            &f(&join([&(v1 + v2 + m2), &(v2 + v3 + v4 + m1)]), &(v3 + m1 + &c(3))),
            &f(&join([&(v1 + v4 + m1 + m2), &(v2 + v4 + m2)]), &(v1 + v3 + m1 + m2 + &c(4))),
        ]),
        5 => {
            let w1 = join([&(v1 + m1 + m2 + m3 + m4), &(v2 + m1 + m3)]);
            let w2 = join([&(v1 + v2 + m1 + m3 + m4), &(v1 + m2 + m3)]);
            let w3 = join([&(v1 + v2 + m1 + m2 + m3), &(v1 + m1 + m4)]);
            let right = p(4, v) + &p(5, &join([m1, m2])) + &p(6, &join([m3, m4]));
            p(7, &(p(1, &w1) + &p(2, &w2) + &p(3, &w3))) + &p(8, &right)
        }
        6 => {
            let (y1, y2) = (&p(1, v), &p(2, m));
            let y3 = &p(3, &(v + &shift(1, m) + y1 + y2));
            v + m + &shift(1, y1) + &shift(2, y2) + &shift(1, y3)
        }
        7 => {
            let s = |r: usize, u: &[B]| {
                (0..u.len()).fold(B(vec![0; 16]), |sum, j| sum + &shift(r * j, &u[j]))
            };
            let mut u = vec![v1.clone(), v2.clone(), m.clone(), p(1, v1), p(2, v2), p(3, m)];
            u.extend([p(4, &s(0, &u)), p(5, &s(1, &u))]);
            u.push(p(6, &s(2, &u)));
            join([&s(3, &u), &s(4, &u)])
        }
        8 => {
            let [v1, v2, v3] = &parts(v, 32);
            let t = &d(&(v1 + v2 + v3));
            join([&p(1, &(v1 + t + m)), &p(2, &(v2 + t + &d(m))), &p(3, &(v3 + t + &d(&d(m))))])
        }
        9 => {
            let ([a1, a2], [b1, b2]) = (&parts(&f(v1, m), 8), &parts(&f(v2, m), 8));
            join([a1, b2, b1, a2])
        }
        10 | 11 => join([&f(m, &(v1 + v2)), &(shift(1, &f(m, &(v1 + v2 + &c(1)))) + v1)]),
        12 => {
            let z1 = &f(&join([v1, m]), v2);
            join([z1, &(multiply(z1, &(multiply(v1, z1) + m)) + v2)])
        }
        13 => peyrin([(v2, v1), (m, v2), (&(v1 + v2), m), (m, v1), (v2, v1)]),
        14 => peyrin([
            (&join([v2, m1]), v1),
            (&join([v2, m2]), v1),
            (m, v1),
            (&join([v2, m1]), v1),
            (m, v2),
        ]),
        15 => {
            let a = &(p(1, v) + v);
            p(3, &(a + &p(2, m) + m)) + a
        }
        _ => panic!("no construction {id}"),
    };
    z.0
}

/// Bytes in a block.
pub fn block_len(id: u8) -> usize {
    [16, 32, 16, 32, 64, 32, 16, 32, 16, 16, 32, 16, 16, 32, 32][usize::from(id) - 1]
}

/// The state after whole blocks.
pub fn chain(id: u8, blocks: &[u8]) -> Vec<u8> {
    let state_len = match id {
        4 => 64,
        8 => 96,
        _ => 32,
    };
    blocks.chunks(block_len(id)).fold((id..id + state_len).collect(), |v, m| compress(id, &v, m))
}

/// The digest.
pub fn hash(id: u8, message: &[u8]) -> Vec<u8> {
    let v = chain(id, &pad(message, block_len(id), 8));
    match id {
        4 => compress(3, &compress(3, &v[..32], &v[32..48]), &v[48..]),
        8 => {
            let [z1, z2, z3] = &parts(&B(compress(8, &v, &[0; 32])), 32);
            (z1 + z2 + z3).0
        }
        _ => v,
    }
}
