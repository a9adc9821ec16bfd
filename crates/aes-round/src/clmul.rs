//! Carry-less multiplication from integer multiplication.

/// The low and the high half of the product, by Karatsuba's method.
pub(crate) fn clmul64(a: u64, b: u64) -> [u64; 2] {
    let (a0, a1, b0, b1) = (a as u32, (a >> 32) as u32, b as u32, (b >> 32) as u32);
    let (low, high) = (clmul32(a0, b0), clmul32(a1, b1));
    let middle = clmul32(a0 ^ a1, b0 ^ b1) ^ low ^ high;
    [low ^ middle << 32, high ^ middle >> 32]
}

/// Multiplies only every fourth bit at a time. Each sum then has at most 8 terms, so no carry reaches the next
/// sum.
fn clmul32(a: u32, b: u32) -> u64 {
    let mut product = 0;
    for i in 0..4 {
        for j in 0..4 {
            let (a, b) = (a & 0x1111_1111 << i, b & 0x1111_1111 << j);
            let sums = u64::from(a).wrapping_mul(b.into());
            product ^= sums & 0x1111_1111_1111_1111 << ((i + j) % 4);
        }
    }
    product
}
