//! The Feistel network of Simpira v2, for `B` words, as its designers' code computes it.

use aes_round::__internal::{Bytes16, Lanes, sub_shift};
use aes_round::unroll;
use perm_hash::__internal::Rounds;

const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
pub(crate) struct Simpira<const B: usize>;

impl<const B: usize> Simpira<B> {
    /// `C(c)` for `c = 1, 2, ...`: four little-endian integers `0x10 * i ^ c ^ b`.
    const C: [Bytes16; 2 * ROUNDS] = {
        let mut constants = [[0; 16]; 2 * ROUNDS];
        let mut n = 0;
        while n < 4 * constants.len() {
            let (c, i) = (n / 4 + 1, n % 4);
            constants[c - 1][4 * i] = ((0x10 * i) ^ c ^ B) as u8;
            n += 1;
        }
        constants
    };
}

impl<const B: usize> Rounds<B> for Simpira<B> {
    const ROUNDS: usize = ROUNDS;
    const PASSES: usize = 5;

    /// `x[r+1] ^= F(c, x[r])`, and for four words also `x[r+3] ^= F(c+1, x[r+2])`, where
    /// `F(c, x) = M(S(M(S(x)) ^ C(c)))`. A round is its own inverse.
    #[inline(always)]
    fn round<L: Lanes>(self, lanes: L, r: usize, mut x: [L::Word; B]) -> [L::Word; B] {
        let c = &Self::C[r * B / 2..];
        let inputs = x;
        // A later round needs each input again. On Arm this keeps it without a copy.
        unroll!(B / 2, |j| x[(r + 2 * j) % B] = x[(r + 2 * j) % B] ^ lanes.zero());
        if const { B == 2 } {
            let [first] = sub_shift([inputs[r % B]]);
            let [first] = sub_shift([first.mix_xor(lanes.splat(&c[0]))]);
            x[(r + 1) % B] = first.mix_xor(x[(r + 1) % B]);
        } else {
            let [first, second] = sub_shift([inputs[r % B], inputs[(r + 2) % B]]);
            let [first, second] =
                sub_shift([first.mix_xor(lanes.splat(&c[0])), second.mix_xor(lanes.splat(&c[1]))]);
            x[(r + 1) % B] = first.mix_xor(x[(r + 1) % B]);
            x[(r + 3) % B] = second.mix_xor(x[(r + 3) % B]);
        }
        x
    }

    #[inline(always)]
    fn inverse_round<L: Lanes>(self, lanes: L, i: usize, x: [L::Word; B]) -> [L::Word; B] {
        self.round(lanes, ROUNDS - 1 - i, x)
    }
}
