//! The main loop: whole chunks from memory, through the state, and back.
//!
//! One message is one chain of steps. Rounds and XORs compete for the same ports of the CPU, and each
//! conflict delays that chain. Decryption is slower, since its plaintext feeds the next step.

use crate::definition::Edition;
use crate::forms;
use crate::state::{Mode, State};
use aead_batch::__internal::Blocks;
use aes_round::__internal::Lanes;
use aes_round::{array, unroll};

const MAX_LOADED_AHEAD: usize = 4;

const fn carries_sum<E: Edition, L: Lanes>() -> bool {
    E::IS_ROCCA_S && L::TUNING.three_way_xor
}

impl<E: Edition, L: Lanes> State<E, L> {
    /// Encrypts or decrypts `chunks`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn crypt_chunks(&mut self, mode: Mode, chunks: impl Blocks<L, 2>) {
        if const { !L::TUNING.unroll_rounds } {
            self.run_chunks(mode, chunks);
        } else if mode == Mode::Decrypt {
            self.run_chunks(Mode::Decrypt, chunks);
        } else {
            self.run_chunks(Mode::Encrypt, chunks);
        }
    }

    /// The loop itself. It is fast only for a `mode` that the caller knows at compile time.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn run_chunks(&mut self, mode: Mode, mut chunks: impl Blocks<L, 2>) {
        let lanes = self.lanes;
        let (turn, ahead) = const {
            let (turn, ahead) = (L::TUNING.chunks_per_turn, L::TUNING.chunks_loaded_ahead);
            assert!(ahead <= MAX_LOADED_AHEAD && turn % ahead == 0);
            (turn, ahead)
        };
        if const { carries_sum::<E, L>() } {
            forms::start_sum(&mut self.words);
        }
        if const { L::TUNING.chunks_per_turn > 1 } {
            while chunks.count() >= turn {
                unroll!(L::TUNING.chunks_per_turn / L::TUNING.chunks_loaded_ahead, |part| {
                    let first = part * ahead;
                    let mut x: [_; MAX_LOADED_AHEAD] = array!(|_| [lanes.zero(), lanes.zero()]);
                    unroll!(L::TUNING.chunks_loaded_ahead, |i| x[i] =
                        chunks.load(lanes, first + i));
                    unroll!(L::TUNING.chunks_loaded_ahead, |i| x[i] = self.loop_step(mode, x[i]));
                    unroll!(L::TUNING.chunks_loaded_ahead, |i| chunks.store(first + i, x[i]));
                });
                chunks.skip(turn);
            }
        }
        for index in 0..chunks.count() {
            let y = self.loop_step(mode, chunks.load(lanes, index));
            chunks.store(index, y);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn loop_step(&mut self, mode: Mode, x: [L::Word; 2]) -> [L::Word; 2] {
        if const { carries_sum::<E, L>() } && mode == Mode::Decrypt {
            let m;
            (self.words, m) =
                forms::decrypt_carrying_sum::<E, _>(&self.words, x, self.lanes.zero());
            return m;
        }
        self.step(mode, x)
    }
}
