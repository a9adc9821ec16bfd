//! One buffer for each lane, read and written in step.
//!
//! All lanes share one position and one end, so a loop over them checks one bound and keeps only
//! its pointers in registers.

use crate::bytes::Bytes32;
use crate::inline;
use crate::unroll::each_lane;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ops::Range;
use inout::InOutBuf;

/// The maximum number of consecutive pieces for which a lane can idle.
const IDLE_PIECES: usize = 32;

/// What an idle lane reads.
static ZEROS: [Bytes32; IDLE_PIECES] = [[0; 32]; IDLE_PIECES];

/// Where idle lanes write. Nothing reads it.
#[derive(Debug)]
#[repr(align(64))]
pub struct Discard(MaybeUninit<[Bytes32; IDLE_PIECES]>);

impl Discard {
    /// It takes no time to make.
    pub const NEW: Self = Self(MaybeUninit::uninit());
}

/// The same number of 32-byte pieces for each lane, in place or with separate input and output.
#[derive(Debug)]
pub struct SideBySide<'a, const LANES: usize> {
    /// Each pointer is valid for `end` pieces. No reference to them exists while `self` does.
    inputs: [*const Bytes32; LANES],
    outputs: [*mut Bytes32; LANES],
    /// The pieces that have been skipped. It is at most `end`.
    at: usize,
    end: usize,
    buffers: PhantomData<&'a mut [u8]>,
}

impl<'a> SideBySide<'a, 1> {
    /// The whole pieces of one buffer.
    #[inline(always)]
    pub fn one(buffer: InOutBuf<'a, 'a, u8>) -> Self {
        let (end, (input, output)) = (buffer.len() / 32, buffer.into_raw());
        Self { inputs: [input.cast()], outputs: [output.cast()], at: 0, end, buffers: PhantomData }
    }
}

impl<'a, const LANES: usize> SideBySide<'a, LANES> {
    /// These `pieces` of each buffer. A lane whose buffer lacks any of them is *idle*: it reads zeros, and
    /// writes to `discard`. If any lane is idle, the result may cover only a prefix of the range.
    #[inline(always)]
    pub fn new(
        buffers: &'a mut [InOutBuf<'_, '_, u8>; LANES],
        pieces: Range<usize>,
        discard: &'a mut Discard,
    ) -> Self {
        let (mut inputs, mut outputs) =
            ([ZEROS.as_ptr(); LANES], [discard.0.as_mut_ptr().cast::<Bytes32>(); LANES]);
        let mut any_idle = false;
        each_lane::<LANES>(inline!(|lane| {
            let is_busy = buffers[lane].len() / 32 >= pieces.end;
            let (input, output) = buffers[lane].reborrow().into_raw();
            let input = input.cast::<Bytes32>().wrapping_add(pieces.start);
            let output = output.cast::<Bytes32>().wrapping_add(pieces.start);
            // Lengths are often random, so a branch would be mispredicted.
            inputs[lane] = core::hint::select_unpredictable(is_busy, input, inputs[lane]);
            outputs[lane] = core::hint::select_unpredictable(is_busy, output, outputs[lane]);
            any_idle |= !is_busy;
        }));
        let end = if any_idle { pieces.len().min(IDLE_PIECES) } else { pieces.len() };
        Self { inputs, outputs, at: 0, end, buffers: PhantomData }
    }

    /// How many pieces each lane has left.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.end - self.at
    }

    /// Leaves out the next `count` pieces.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        assert!(count <= self.count());
        self.at += count;
    }

    /// A piece of a lane's input.
    #[inline(always)]
    pub fn input(&self, lane: usize, index: usize) -> &Bytes32 {
        assert!(index < self.count());
        let mut input = self.inputs[lane];
        if const { LANES > 4 } {
            // This many pointers do not fit in registers. Without the volatile read, the compiler reloads all of
            // them at the start of each iteration, and a store whose address is late then blocks the loads after
            // it.
            // SAFETY: it comes from a reference.
            input = unsafe { (&raw const self.inputs[lane]).read_volatile() };
        }
        // SAFETY: the piece lies before `end`, and every input is initialized.
        unsafe { &*input.add(self.at + index) }
    }

    /// Writes a piece of a lane's output.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, index: usize, piece: Bytes32) {
        self.write_early(lane, index, 0, piece);
    }

    /// Writes a piece that starts `early` bytes before its place, and so within the piece before it.
    #[inline(always)]
    pub fn write_early(&mut self, lane: usize, index: usize, early: usize, piece: Bytes32) {
        assert!(index < self.count() && early <= 32 * index.min(1));
        // SAFETY: these bytes lie between the pieces `at` and `end`, and a piece needs no alignment.
        unsafe { *self.outputs[lane].add(self.at + index).byte_sub(early) = piece };
    }

    /// The address of a lane's next output.
    #[inline(always)]
    pub fn next_output(&self, lane: usize) -> *const u8 {
        self.outputs[lane].wrapping_add(self.at).cast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_buffer_idles_and_is_not_written() {
        let (mut long, mut short, mut discard) = ([1; 32 * 50], [2; 32 * 3 + 31], Discard::NEW);
        let buffers = &mut [(&mut long[..]).into(), (&mut short[..]).into()];
        assert_eq!(SideBySide::new(buffers, 1..3, &mut discard).input(1, 1), &[2; 32]);
        let mut pieces = SideBySide::new(buffers, 3..50, &mut discard);
        assert_eq!(pieces.count(), IDLE_PIECES);
        pieces.skip(IDLE_PIECES - 1);
        assert_eq!([pieces.input(0, 0), pieces.input(1, 0)], [&[1; 32], &[0; 32]]);
        (0..2).for_each(|lane| pieces.write(lane, 0, [9; 32]));
        assert_eq!(long.iter().position(|&byte| byte == 9), Some(32 * (IDLE_PIECES + 2)));
        assert_eq!(short, [2; _]);
    }

    #[test]
    #[should_panic = "assertion failed"]
    fn no_store_starts_before_a_buffer() {
        SideBySide::one((&mut [0; 64][..]).into()).write_early(0, 0, 1, [0; 32]);
    }
}
