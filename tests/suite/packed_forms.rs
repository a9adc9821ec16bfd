//! The rounds on packed states against those on words, which follow the definitions.

use aes_round::__internal::{Bytes16, Kernel, Lanes, Parallelism, blocks_of, load, store};
use perm_hash::__internal::{Rounds, permute, permute_packed};
use rijndael256::__internal::{ROUND_KEYS, packed_round, split_round};
use std::array::from_fn;

/// Rijndael-256 with any round keys.
#[derive(Clone, Copy)]
struct Rijndael<'a>(&'a [[Bytes16; 2]; ROUND_KEYS]);

impl Rounds<2> for Rijndael<'_> {
    const ROUNDS: usize = ROUND_KEYS;
    const PASSES: usize = 1;

    fn round<L: Lanes>(self, lanes: L, r: usize, x: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, false>(lanes, r, x, self.0[r].map(|key| lanes.splat(&key)))
    }

    fn inverse_round<L: Lanes>(self, lanes: L, r: usize, x: [L::Word; 2]) -> [L::Word; 2] {
        split_round::<L, true>(lanes, r, x, self.0[r].map(|key| lanes.splat(&key)))
    }

    fn packed_round<L: Lanes, const INVERSE: bool>(
        self,
        lanes: L,
        r: usize,
        x: L::Word,
    ) -> L::Word {
        packed_round::<_, INVERSE>(r, x, lanes.gather(|lane| self.0[r][lane % 2]))
    }
}

/// Compares the two on four blocks, if the backend packs states, and says whether it does.
struct Compare<R, const INVERSE: bool, const W: usize>(R, [Bytes16; 4]);

impl<R: Rounds<W>, const INVERSE: bool, const W: usize> Kernel for Compare<R, INVERSE, W> {
    type Output = bool;
    const PARALLELISM: Parallelism = Parallelism::Packed;

    fn run<L: Lanes>(self, lanes: L) -> bool {
        if const { L::TUNING.cheap_permutes } {
            let (Self(rounds, x), mut packed) = (self, [[0; 16]; 4]);
            store(permute_packed::<L, R, INVERSE, W>(lanes, rounds, load(lanes, &x)), &mut packed);
            for (state, packed) in x.chunks(W).zip(packed.chunks(W)) {
                let words =
                    permute::<L, R, INVERSE, W>(lanes, rounds, from_fn(|i| lanes.splat(&state[i])));
                assert_eq!(blocks_of(lanes, words), packed);
            }
        }
        L::TUNING.cheap_permutes
    }
}

fn compare<const W: usize>(rounds: impl Rounds<W>, x: [Bytes16; 4]) {
    for backend in harness::backends() {
        let ran = [
            backend.run(Compare::<_, false, W>(rounds, x)),
            backend.run(Compare::<_, true, W>(rounds, x)),
        ];
        assert_eq!(ran, [backend.name() == "vaes512"; 2]);
    }
}

#[test]
fn each_packed_form_agrees_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut block = || rng.u128(..).to_le_bytes();
    for _ in 0..8 {
        let (x, keys) = (from_fn(|_| block()), from_fn(|_| [block(), block()]));
        compare(haraka::__internal::pi256_r6(), x);
        compare(haraka::__internal::pi512_r6(), x);
        compare(Rijndael(&keys), x);
    }
}
