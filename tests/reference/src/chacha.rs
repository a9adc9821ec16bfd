//! The ChaCha12 stream, with a nonce of zeros.

/// The words that the eight quarter rounds of a double round take. BLAKE has the same ones.
pub const QUARTERS: [[usize; 4]; 8] = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];

/// One block of 64 bytes.
pub fn block(key: &[u8], counter: u32) -> Vec<u8> {
    let bytes = [b"expand 32-byte k", key, &counter.to_le_bytes(), &[0; 12]].concat();
    let start: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let mut x = start.clone();
    for [a, b, c, d] in QUARTERS.repeat(6) {
        for (sum, addend, rotated, bits) in
            [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
        {
            x[sum] = x[sum].wrapping_add(x[addend]);
            x[rotated] = (x[rotated] ^ x[sum]).rotate_left(bits);
        }
    }
    x.iter().zip(start).flat_map(|(x, start)| x.wrapping_add(start).to_le_bytes()).collect()
}
