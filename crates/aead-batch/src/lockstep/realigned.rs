//! Another way to store whole blocks, for outputs at odd addresses.
//!
//! On Zen 3, a store that crosses a 32-byte boundary takes about six cycles unless its address is a multiple of
//! 4. In a message behind a 13-byte header, every piece has such a store. So each store here starts a few bytes
//! early, at a multiple of 16, and takes those bytes from the previous block. Rocca-S gains 20% on packets of
//! 1536 bytes.

use crate::blocks::Blocks;
use crate::packet::Direction;
use crate::steps::Steps;
use aead::inout::InOutBuf;
use aes_round::__internal::{Bytes16, Discard, Lanes, SideBySide, Word, scatter_block};
use aes_round::{array, inline};

/// With fewer blocks than this, the CPU's store buffer hides the slow stores.
const MIN_BLOCKS: usize = 6;

/// The 16 bytes at offset `16 - n` are the shuffle indices that rotate a block up by `n` bytes.
const ROTATIONS: [Bytes16; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2];
/// The 16 bytes at offset `n` are a mask of the last `n` bytes of a block.
const ENDS: [Bytes16; 2] = [[0; 16], [0xff; 16]];

/// Whether plain stores would be slower for this number of `blocks`.
#[inline(always)]
pub(super) fn pays(messages: &mut [InOutBuf<'_, '_, u8>], blocks: usize) -> bool {
    let is_odd =
        |message: &mut InOutBuf<'_, '_, u8>| !message.get_out().as_ptr().addr().is_multiple_of(4);
    blocks >= MIN_BLOCKS && messages.iter_mut().any(is_odd)
}

/// Encrypts or decrypts the first `end` blocks of each message.
#[inline(always)]
pub(super) fn crypt<L: Lanes, const W: usize, const LANES: usize>(
    lanes: L,
    direction: Direction,
    state: &mut impl Steps<L, W>,
    messages: &mut [InOutBuf<'_, '_, u8>; LANES],
    end: usize,
    discard: &mut Discard,
) {
    let shifts: [_; LANES] =
        core::array::from_fn(|lane| messages[lane].get_out().as_ptr().addr() % 16);
    let rotations = lanes
        .gather(inline!(|lane| ROTATIONS.as_flattened()[16 - shifts[lane]..].as_chunks().0[0]));
    let ends = lanes.gather(inline!(|lane| ENDS.as_flattened()[shifts[lane]..].as_chunks().0[0]));
    // The bytes before a message must not be written, so its first block uses plain stores.
    state.crypt(direction, SideBySide::new(messages, 0..W / 2, discard));
    let last = &mut lanes.gather(inline!(|lane| messages[lane].get_out().as_chunks().0[W - 1]));
    let blocks = SideBySide::new(messages, 0..W / 2 * end, discard);
    state.crypt(direction, Realigned::<L, LANES> { blocks, shifts, rotations, ends, last });
    last.scatter(inline!(
        |lane, word| messages[lane].get_out().as_chunks_mut().0[W * end - 1] = word
    ));
}

struct Realigned<'a, L: Lanes, const LANES: usize> {
    /// The blocks to encrypt, after one that is already done.
    blocks: SideBySide<'a, LANES>,
    /// How far each output is past a multiple of 16.
    shifts: [usize; LANES],
    rotations: L::Word,
    /// A mask of the bytes of a word that are deferred to the next store.
    ends: L::Word,
    /// The last word of the output so far.
    last: &'a mut L::Word,
}

impl<L: Lanes, const W: usize, const LANES: usize> Blocks<L, W> for Realigned<'_, L, LANES> {
    #[inline(always)]
    fn count(&self) -> usize {
        Blocks::<L, W>::count(&self.blocks).saturating_sub(1)
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        Blocks::<L, W>::skip(&mut self.blocks, count);
    }

    #[inline(always)]
    fn load(&self, lanes: L, index: usize) -> [L::Word; W] {
        self.blocks.load(lanes, index + 1)
    }

    #[inline(always)]
    fn store(&mut self, index: usize, y: [L::Word; W]) {
        let aligned: [_; W] = array!(|i| {
            y[i].select(if i == 0 { *self.last } else { y[i - 1] }, self.ends)
                .shuffle_by(self.rotations)
        });
        scatter_block(
            aligned,
            inline!(|lane, j, piece| {
                let at = W / 2 * (index + 1) + j;
                self.blocks.write_early(lane, at, self.shifts[lane] % 16, piece);
            }),
        );
        *self.last = y[W - 1];
    }
}
