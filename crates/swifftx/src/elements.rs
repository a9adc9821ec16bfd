//! Reduction modulo 257 and ConvertToBytes, without branches and in loops that vectorize.

/// The residue in 0..=256, for a magnitude below 2^27.
#[inline(always)]
pub(crate) fn residue(x: i32) -> u32 {
    // 2^16 is 1 and 2^8 is -1.
    let x = (x & 0xffff) + (x >> 16);
    let x = ((x & 0xff) - (x >> 8) + 2 * 257) as u32;
    // The quotient by a product. On a Cortex-M0, the compiler makes a branch of a mask of the sign.
    let quotient = (x * (1_u32 << 24).div_ceil(257)) >> 24;
    // It never wraps, but a check would keep a dev build from vectorizing.
    x.wrapping_sub(257 * quotient)
}

/// Reads each group of eight elements as a number in base 257. Digit `t` of group `g` is `z[t][g]`.
#[inline(always)]
pub(crate) fn convert_to_bytes(z: &[[u32; 8]; 8]) -> ([u8; 64], u8) {
    let (mut bytes, mut carries) = ([0; 64], 0);
    for g in 0..8 {
        let mut v = 0_u64;
        for t in (0..8).rev() {
            v = (v << 8).wrapping_add(v).wrapping_add(z[t][g].into());
        }
        bytes.as_chunks_mut().0[g] = v.to_le_bytes();
        // The number is below 1.04 * 2^64, and at least 2^63 if its top digit is at least 128.
        // With such a digit, a clear top bit means that it wrapped; with a smaller one it cannot.
        let large = (z[7][g] + 128) >> 8;
        carries |= (large & !(v >> 63) as u32) << g;
    }
    (bytes, carries as u8)
}

/// The bytes of ConvertToBytes, then its carries.
#[inline(always)]
pub(crate) fn join((bytes, carries): ([u8; 64], u8)) -> [u8; 65] {
    let mut joined = [carries; 65];
    joined[..64].copy_from_slice(&bytes);
    joined
}
