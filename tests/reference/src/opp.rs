//! Offset Public Permutation mode, on a permutation of 32 or 64 bytes.

use crate::modes::Permutation;
use crate::xor;

fn phi(x: &[u8]) -> Vec<u8> {
    let w: Vec<_> = x.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    let new = if w.len() == 4 {
        w[0].rotate_left(3) ^ (w[3] >> 5)
    } else {
        w[0].rotate_left(29) ^ (w[1] << 9)
    };
    [&x[8..], &new.to_le_bytes()].concat()
}

fn beta(x: &[u8]) -> Vec<u8> {
    xor(&phi(x), x)
}

fn gamma(x: &[u8]) -> Vec<u8> {
    xor(&xor(&phi(&phi(x)), &phi(x)), x)
}

/// The ciphertext and the tag, with blocks of `n` bytes.
pub fn encrypt(
    p: Permutation,
    n: usize,
    key: &[u8],
    nonce: &[u8],
    ad: &[u8],
    message: &[u8],
) -> (Vec<u8>, Vec<u8>) {
    let e = |d: &[u8], x: &[u8]| xor(&p(&xor(x, d)), d);
    let pad = |x: &[u8]| [x, &[1], &vec![0; n - 1 - x.len()]].concat();
    let l = p(&[nonce, &vec![0; n - 32], key].concat());

    let (mut d, mut a) = (l.clone(), vec![0; n]);
    for x in ad.chunks(n) {
        a = xor(&a, &if x.len() == n { e(&d, x) } else { e(&beta(&d), &pad(x)) });
        d = phi(&d);
    }

    let (mut d, mut c, mut ciphertext) = (gamma(&l), vec![0; n], Vec::new());
    for x in message.chunks(n) {
        if x.len() == n {
            ciphertext.extend(e(&d, x));
            (c, d) = (xor(&c, x), phi(&d));
        } else {
            (c, d) = (xor(&c, &pad(x)), beta(&d));
            ciphertext.extend(xor(x, &e(&d, &vec![0; n])));
        }
    }
    (ciphertext, xor(&a, &e(&beta(&beta(&d)), &c))[..16].to_vec())
}
