//! FinalTransform: each set bit adds a rotated row of `A1`, modulo 256.

use crate::backends::Backend;
use crate::engine::{Engine, Kernel};
use crate::randomizers::RANDOMIZERS;

/// `-row ‖ row`, so that every rotation with its change of sign is a window.
static WINDOWS: [[u8; 128]; 9] = {
    let mut windows = [[0; 128]; 9];
    let mut n = 0;
    while n < 9 * 64 {
        let (r, i) = (n / 64, n % 64);
        windows[r][64 + i] = RANDOMIZERS[1][r][i] as u8;
        windows[r][i] = windows[r][64 + i].wrapping_neg();
        n += 1;
    }
    windows
};

/// [`final_transform`](crate::final_transform()) on a given backend.
#[cfg_attr(not(debug_assertions), inline)]
pub fn final_transform_on(backend: Backend, input: &[u8; 65]) -> [u8; 64] {
    backend.run(FinalTransform(input))
}

/// Plain loops, which the compiler vectorizes at the width of each backend.
struct FinalTransform<'a>(&'a [u8; 65]);

impl Kernel for FinalTransform<'_> {
    type Output = [u8; 64];

    #[inline(always)]
    fn run<E: Engine>(self, _: E) -> [u8; 64] {
        let mut masks = [[0_u8; 65]; 8];
        for bit in 0..8 {
            for n in 0..65 {
                masks[bit][n] = (self.0[n] >> bit & 1).wrapping_neg();
            }
        }
        // If the compiler saw that each byte is 0 or 0xff, it could branch on these secrets.
        let masks = core::hint::black_box(&masks);
        let mut sums = [0_u8; 64];
        for n in 0..65 {
            let windows = &WINDOWS[n / 8][57 - n % 8 * 8..][..71];
            for i in 0..64 {
                for bit in 0..8 {
                    sums[i] = sums[i].wrapping_add(windows[7 - bit + i] & masks[bit][n]);
                }
            }
        }
        sums
    }
}
