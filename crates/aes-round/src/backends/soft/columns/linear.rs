//! The linear steps of AES, on columns of four bytes.

const EACH_BYTE: u32 = 0x0101_0101;

#[inline]
pub(super) fn shift_rows(columns: [u32; 4]) -> [u32; 4] {
    rotate_rows(rotate_rows(columns, 1, 0xff00_ff00), 2, 0xffff_0000)
}

#[inline]
pub(super) fn inv_shift_rows(columns: [u32; 4]) -> [u32; 4] {
    rotate_rows(rotate_rows(columns, 3, 0xff00_ff00), 2, 0xffff_0000)
}

/// Rotates the rows in `mask` left by `distance` columns.
#[inline(always)]
fn rotate_rows(columns: [u32; 4], distance: usize, mask: u32) -> [u32; 4] {
    let mut rotated = columns;
    for c in 0..4 {
        rotated[c] ^= (columns[c] ^ columns[(c + distance) % 4]) & mask;
    }
    rotated
}

#[inline]
pub(super) fn mix_columns(mut columns: [u32; 4]) -> [u32; 4] {
    for column in &mut columns {
        let next = column.rotate_right(8);
        let pair = *column ^ next;
        *column = double(pair) ^ next ^ pair.rotate_right(16);
    }
    columns
}

/// The inverse matrix is the forward one times the circulant (5, 0, 4, 0).
#[inline]
pub(super) fn inv_mix_columns(mut columns: [u32; 4]) -> [u32; 4] {
    for column in &mut columns {
        *column ^= double(double(*column ^ column.rotate_right(16)));
    }
    mix_columns(columns)
}

/// Multiplies each byte by x in GF(2^8).
#[inline(always)]
fn double(bytes: u32) -> u32 {
    let top = bytes & (0x80 * EACH_BYTE);
    (bytes ^ top) << 1 ^ (top.wrapping_sub(top >> 7) & (0x1b * EACH_BYTE))
}

/// Undoes the S-box's affine map on each byte.
#[inline]
pub(super) fn inv_affine(bytes: u32) -> u32 {
    let rotate = |bits: u32| {
        let wrapped = ((1 << bits) - 1) * EACH_BYTE;
        bytes << bits & !wrapped | bytes >> (8 - bits) & wrapped
    };
    rotate(1) ^ rotate(3) ^ rotate(6) ^ (0x05 * EACH_BYTE)
}
