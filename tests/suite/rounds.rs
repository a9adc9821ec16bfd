//! The operations of `aes-round`, lane by lane against plain code.

use aes_round::__internal::{
    Bytes16, Interleaved, Kernel, Lanes, OneLane, Parallelism, Word, ZERO_BYTE, inv_sub_shift,
    join, sub_shift, unpair,
};
use aes_round::hazmat;
use proptest::prelude::*;
use reference::aes::{a, m, s};
use std::array::from_fn;

/// Three registers of the widest kind.
type Blocks = [Bytes16; 12];

const INDICES: Bytes16 = [3, 15, ZERO_BYTE, 0, 0, 9, 8, 7, 1, 14, 2, ZERO_BYTE, 13, 4, 5, 6];
const MASK: Bytes16 = 0xff00_00ff_ffff_0000_00ff_00ff_ff00_ff00_u128.to_le_bytes();

/// The results of every operation, for each lane. It checks the moves between lanes itself.
struct Operations<'a>(&'a Blocks, &'a Blocks);

impl Kernel for Operations<'_> {
    type Output = Vec<Vec<Bytes16>>;
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let lanes = Interleaved::<L, 3>(lanes);
        let (x, y) = (lanes.gather(|i| self.0[i]), lanes.gather(|i| self.1[i]));
        let [sx, sy, sxy] = sub_shift([x, y, x ^ y]);
        let [inverse] = inv_sub_shift([sx.xor(lanes.zero())]);
        let words = [
            sx.mix_xor(y),
            sy.xor(x),
            sxy.xor(x & y),
            inverse.xor(y),
            sx.mix_xor(lanes.zero()).inv_mix(),
            inverse.mix_xor(y) ^ x.inv_mix(),
            x.zip_low32(y),
            x.zip_high32(y),
            x.zip_low64(y),
            x.zip_high64(y),
            x.pick32::<0b11_00_01_10>(y),
            x.shuffle(&INDICES),
            x.blend(y, &MASK),
            x.xor3(y, x & y),
            x.select(y, lanes.splat(&MASK)),
            lanes.increment(x & lanes.splat(&[0x7f; 16])),
            x.shuffle_by(y & lanes.splat(&[0x0f; 16])),
            lanes.shl64(x, 13),
            lanes.shr64(x, 45),
        ];
        let mut results = vec![Vec::new(); 3 * L::COUNT];
        for word in words {
            word.scatter(|i, block| results[i].push(block));
        }
        let mut adjacent = vec![[0; 16]; 4 * 3 * L::COUNT];
        let chunk = |i: usize| join(self.0[i], self.1[i]);
        let [low, high] = lanes.gather2(chunk);
        Word::scatter2([x, y], |i, scattered| assert_eq!(scattered, chunk(i)));
        Word::scatter_adjacent([low.pin(), high, y, x], &mut adjacent);
        for (i, blocks) in adjacent.chunks(4).enumerate() {
            assert_eq!(blocks, [self.0[i], self.1[i], self.1[i], self.0[i]]);
        }
        let words = lanes.gather_adjacent::<4>(&adjacent);
        Word::scatter2([words[0], words[2]], |i, gathered| assert_eq!(gathered, chunk(i)));
        Word::scatter2([words[3], words[1]], |i, gathered| assert_eq!(gathered, chunk(i)));
        let integers: Vec<_> = self.0.iter().flat_map(|&block| unpair(block)).collect();
        Word::scatter2(lanes.gather_overlapping(&integers), |i, window| {
            assert_eq!(window, self.0.as_flattened()[8 * i..][..32]);
        });
        let sum = |blocks: &[Bytes16]| blocks.iter().fold(0, |a, &b| a ^ u128::from_le_bytes(b));
        let mut sums = from_fn(|i| self.1[i]);
        x.add_to(&mut sums);
        assert_eq!(sum(&sums), sum(&self.1[..4]) ^ sum(&self.0[..3 * L::COUNT]));

        let one = lanes.one();
        for (i, results) in results.iter_mut().enumerate() {
            let (x, y) = (one.splat(&self.0[i]), one.splat(&self.1[i]));
            results.push(one.store(one.clmul(x, y)));
        }
        results
    }
}

/// Copies the start of a slice through a chunk.
struct ShortCopy<'a>(&'a [u8], &'a mut [u8]);

impl Kernel for ShortCopy<'_> {
    type Output = [u8; 32];
    const PARALLELISM: Parallelism = Parallelism::Items;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let chunk = lanes.read_short(self.0);
        lanes.write_short(&chunk, self.1);
        chunk
    }
}

#[test]
fn operations_on_short_slices_move_exactly_their_bytes() {
    let data: [u8; 40] = from_fn(|i| 0x80 + i as u8);
    for backend in harness::backends() {
        for len in 0..=40 {
            let or = |padding: u8| move |i| if i < len.min(32) { data[i] } else { padding };
            let mut written = [1; 40];
            let chunk = backend.run(ShortCopy(&data[..len], &mut written[..len]));
            assert_eq!((chunk, written), (from_fn(or(0)), from_fn(or(1))), "{len} on {backend:?}");
        }
    }
}

fn model(x: Bytes16, y: Bytes16) -> Vec<Bytes16> {
    let (wx, wy) = (reference::Word(x), reference::Word(y));
    let zip = |size: usize, start: usize| {
        from_fn(|i| [x, y][i / size % 2][start + i / (2 * size) * size + i % size])
    };
    let (ix, iy) = (u128::from_le_bytes(x), u128::from_le_bytes(y));
    let halves = |f: fn(u64, u64) -> u64| {
        let half = |shift: u32| u128::from(f((ix >> shift) as u64, (iy >> shift) as u64)) << shift;
        (half(0) | half(64)).to_le_bytes()
    };
    let clmul = (0..64).fold(0, |sum, i| sum ^ ((u128::from(ix as u64) << i) * (iy >> i & 1)));
    vec![
        (a(wx) ^ wy).0,
        (s(wy) ^ wx).0,
        (s(wx ^ wy) ^ reference::Word((ix & iy).to_le_bytes())).0,
        (wx ^ wy).0,
        s(wx).0,
        y,
        zip(4, 0),
        zip(4, 8),
        zip(8, 0),
        zip(8, 8),
        from_fn(|i| [x, y][i / 8][4 * [2, 1, 0, 3][i / 4] + i % 4]),
        INDICES.map(|i| *x.get(usize::from(i)).unwrap_or(&0)),
        from_fn(|i| if MASK[i] == 0 { x[i] } else { y[i] }),
        (ix | iy).to_le_bytes(),
        from_fn(|i| if MASK[i] == 0 { x[i] } else { y[i] }),
        from_fn(|i| (x[i] & 0x7f) + u8::from(i == 15)),
        y.map(|i| x[usize::from(i % 16)]),
        halves(|x, _| x << 13),
        halves(|x, _| x >> 45),
        clmul.to_le_bytes(),
    ]
}

fn assert_operations(x: &Blocks, y: &Blocks) {
    for backend in harness::backends() {
        for (i, results) in backend.run(Operations(x, y)).into_iter().enumerate() {
            assert_eq!(results, model(x[i], y[i]), "lane {i} on {backend:?}");
        }
    }
}

#[test]
fn every_byte_goes_through_the_s_box() {
    for first in 0..=255_u8 {
        let x = from_fn(|lane| from_fn(|i| first.wrapping_add((16 * lane + i) as u8)));
        assert_operations(&x, &[[0xff; 16]; 12]);
    }
    assert_operations(&[[0xff; 16]; 12], &[[0xff; 16]; 12]);
}

proptest! {
    #![proptest_config(crate::proptest_config(128))]

    #[test]
    fn operations_agree_with_the_model(x: Blocks, y: Blocks) {
        assert_operations(&x, &y);
    }

    #[test]
    fn hazmat_rounds_agree_with_the_model(x: Bytes16, key: Bytes16) {
        let (w, k) = (reference::Word(x), reference::Word(key));
        let after = |round: fn(&mut Bytes16, &Bytes16), mut block: reference::Word| {
            round(&mut block.0, &key);
            block
        };
        assert_eq!(after(hazmat::cipher_round, w), a(w) ^ k);
        assert_eq!(after(hazmat::cipher_last_round, w), s(w) ^ k);
        assert_eq!(after(hazmat::equiv_inv_cipher_round, s(m(w))), w ^ k);
        assert_eq!(after(hazmat::inv_cipher_last_round, s(w)), w ^ k);
        assert_eq!(after(|block, _| hazmat::mix_columns(block), w), m(w));
        assert_eq!(after(|block, _| hazmat::inv_mix_columns(block), m(w)), w);
    }
}
