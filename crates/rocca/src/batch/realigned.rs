//! Another way to store whole chunks, for messages at odd addresses.
//!
//! On Zen 3, a store that crosses a multiple of 32 bytes takes about six cycles unless its address
//! is a multiple of 4. A message behind a 13-byte header has one in every chunk, and two lanes then
//! wait for their stores. So each store here starts a few bytes before its chunk, at a multiple of
//! 16, and takes those bytes from the chunk before. Packets of 1536 bytes gain 20%.

use super::lockstep::{MAX_LANES, cut};
use crate::chunks::Chunks;
use crate::definition::Edition;
use crate::state::{Mode, State};
use aes_round::__internal::{Block, Chunk, Lanes, Word};
use aes_round::{array, unroll};
use core::mem::take;

/// A shorter run of slow stores waits in the CPU's queue, and holds nothing up.
const MIN_STEPS: usize = 6;

/// Sixteen bytes of this, from `16 - n` on, are the indices that rotate a block up by `n` bytes.
const ROTATIONS: [Block; 2] =
    [*b"\0\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f"; 2];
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
    let shifts = array!(|lane| chunks[lane].as_ptr().addr() % 16);

    // The bytes before the first chunk are not ours, so it takes a plain store.
    let x = lanes.gather2(
        #[inline(always)]
        |lane| chunks[lane][0],
    );
    let y = state.step(mode, x);
    Word::scatter2(
        y,
        #[inline(always)]
        |lane, chunk| chunks[lane][0] = chunk,
    );
    let mut previous = y[1];
    let [a, b, c, d] = &mut chunks;
    let realigned = Realigned::<L> {
        chunks: [a, b, c, d],
        shifts,
        rotations: lanes.gather(
            #[inline(always)]
            |lane| ROTATIONS.as_flattened()[16 - shifts[lane]..].as_chunks().0[0],
        ),
        ends: lanes.gather(
            #[inline(always)]
            |lane| ENDS.as_flattened()[shifts[lane]..].as_chunks().0[0],
        ),
        previous: &mut previous,
    };
    state.crypt_chunks(mode, realigned);
    previous.scatter(
        #[inline(always)]
        |lane, block| chunks[lane][steps - 1].as_chunks_mut().0[1] = block,
    );
}

struct Realigned<'a, L: Lanes> {
    /// The first chunk of each lane is done already.
    chunks: [&'a mut [Chunk]; MAX_LANES],
    /// By how many bytes the stores of each lane come before its chunks.
    shifts: [usize; MAX_LANES],
    rotations: L::Word,
    /// Ones in the bytes of a word that belong to the next aligned block.
    ends: L::Word,
    /// The latest word of output, whose end is still to be stored.
    previous: &'a mut L::Word,
}

impl<L: Lanes> Chunks<L> for Realigned<'_, L> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.chunks[0].len() - 1
    }

    #[cfg_attr(optimized, inline(always))]
    fn skip(mut self, count: usize) -> Self {
        // Cutting every lane to one length spares the loop its bounds checks.
        let len = self.chunks[0].len();
        unroll!(MAX_LANES, |lane| if lane < L::COUNT {
            self.chunks[lane] = &mut take(&mut self.chunks[lane])[count..len];
        });
        self
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(&self, lanes: L, index: usize) -> [L::Word; 2] {
        lanes.gather2(
            #[inline(always)]
            |lane| self.chunks[lane][index + 1],
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(&mut self, _: L, index: usize, [y0, y1]: [L::Word; 2]) {
        let aligned = [y0.select(*self.previous, self.ends), y1.select(y0, self.ends)];
        *self.previous = y1;
        Word::scatter2(
            array!(|i| aligned[i].shuffle_by(self.rotations)),
            #[inline(always)]
            |lane, chunk| {
                let bytes = self.chunks[lane][index..index + 2].as_flattened_mut();
                bytes[32 - self.shifts[lane]..].as_chunks_mut().0[0] = chunk;
            },
        );
    }
}
