//! Another way to store whole chunks, for messages at odd addresses.
//!
//! On Zen 3, a store that crosses a multiple of 32 bytes takes about six cycles unless its address
//! is a multiple of 4. A message behind a 13-byte header has one in every chunk, and two lanes then
//! wait for their stores. So each store here starts a few bytes before its chunk, at a multiple of
//! 16, and takes those bytes from the chunk before. Batches of 1536-byte packets gain 20%.

use super::lockstep::{MAX_LANES, cut};
use crate::definition::Edition;
use crate::state::{Mode, State};
use aes_round::__internal::{Block, Chunk, Lanes, Word};
use aes_round::{array, unroll};

/// Fewer slow stores than this wait in the CPU's queue, and hold nothing up.
const MIN_STEPS: usize = 6;

/// Sixteen bytes of this, from `16 - n` on, are the indices that rotate a block up by `n` bytes.
const ROTATIONS: [Block; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2];
/// Sixteen bytes of this, from `n` on, have ones in their last `n`.
const ENDS: [Block; 2] = [[0; 16], [0xff; 16]];

/// Encrypts or decrypts as many chunks as every lane has, and takes them off `whole`. It does
/// nothing if plain stores are as fast.
#[cfg_attr(optimized, inline(always))]
pub(super) fn crypt_common<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    whole: &mut [&mut [Chunk]; MAX_LANES],
) {
    let (lanes, mut steps, mut address_bits) = (state.lanes, usize::MAX, 0);
    unroll!(MAX_LANES, |lane| if lane < L::COUNT {
        steps = steps.min(whole[lane].len());
        address_bits |= whole[lane].as_ptr().addr();
    });
    if steps < MIN_STEPS || address_bits.is_multiple_of(4) {
        return;
    }
    let mut chunks: [_; MAX_LANES] =
        array!(|lane| if lane < L::COUNT { cut(&mut whole[lane], steps) } else { &mut [] });
    let shifts: [_; MAX_LANES] = array!(|lane| chunks[lane].as_ptr().addr() % 16);
    let rotations = lanes.gather(
        #[inline(always)]
        |lane| ROTATIONS.as_flattened()[16 - shifts[lane]..].as_chunks().0[0],
    );
    // The bytes of a word that belong to the next aligned block.
    let ends = lanes.gather(
        #[inline(always)]
        |lane| ENDS.as_flattened()[shifts[lane]..].as_chunks().0[0],
    );

    // The bytes before a message are not ours, so it starts with plain stores: enough to leave
    // an even number of chunks.
    let (first, mut previous) = (2 - steps % 2, lanes.zero());
    for index in 0..first {
        let y = step(state, mode, &chunks, index);
        Word::scatter2(
            y,
            #[inline(always)]
            |lane, chunk| chunks[lane][index] = chunk,
        );
        previous = y[1];
    }
    detach(state);
    let mut pair = first;
    while pair < steps - 1 {
        unroll!(2, |i| {
            let [y0, y1] = step(state, mode, &chunks, pair + i);
            let aligned = [y0.select(previous, ends), y1.select(y0, ends)];
            Word::scatter2(
                array!(|j| aligned[j].shuffle_by(rotations)),
                #[inline(always)]
                |lane, chunk| {
                    let bytes = chunks[lane][pair + i - 1..=pair + i].as_flattened_mut();
                    bytes[32 - shifts[lane]..].as_chunks_mut().0[0] = chunk;
                },
            );
            previous = y1;
        });
        pair += 2;
    }
    detach(state);
    previous.scatter(
        #[inline(always)]
        |lane, block| chunks[lane][steps - 1].as_chunks_mut().0[1] = block,
    );
}

/// Makes each word a new value for the compiler. Other loops of the kernel force it to spill the
/// state, and without this it would do so in the main loop here too.
#[cfg_attr(optimized, inline(always))]
fn detach<E: Edition, L: Lanes>(state: &mut State<E, L>) {
    let hidden_zero = state.lanes.zero().pin();
    unroll!(E::WORDS, |i| state.words[i] = state.words[i] ^ hidden_zero);
}

#[cfg_attr(optimized, inline(always))]
fn step<E: Edition, L: Lanes>(
    state: &mut State<E, L>,
    mode: Mode,
    chunks: &[&mut [Chunk]; MAX_LANES],
    index: usize,
) -> [L::Word; 2] {
    let x = state.lanes.gather2(
        #[inline(always)]
        |lane| chunks[lane][index],
    );
    state.step(mode, x)
}
