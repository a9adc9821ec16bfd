//! Running independent items, as many at once as the registers hold.

use crate::interleaved::Interleaved;
use crate::lanes::Lanes;

/// How many registers' worth of states to interleave: 2, 3, 4, 6 or 8.
///
/// Two AES units with a latency of four cycles want eight independent rounds in flight, and the
/// register file sets the limit.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// On a CPU with 16 vector registers.
    pub of_16: usize,
    /// On a CPU with 32.
    pub of_32: usize,
}

/// Work that can be done with any number of lanes.
pub trait OnLanes {
    /// What the work returns.
    type Output;
    /// The best interleaving for it.
    const DEPTH: Depth;

    /// Does the work.
    fn on<L: Lanes>(&mut self, lanes: L) -> Self::Output;
}

/// Does `work` once, on `lanes` interleaved to its depth.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn interleave<L: Lanes, W: OnLanes>(lanes: L, work: &mut W) -> W::Output {
    match const {
        let depth = match L::REGISTERS {
            // Two blocks fill a 32-bit bitsliced pass, and more would only take flash.
            ..16 => 2,
            16..32 => W::DEPTH.of_16,
            32.. => W::DEPTH.of_32,
        };
        assert!(matches!(depth, 2 | 3 | 4 | 6 | 8));
        depth
    } {
        2 => work.on(Interleaved::<L, 2>(lanes)),
        3 => work.on(Interleaved::<L, 3>(lanes)),
        4 => work.on(Interleaved::<L, 4>(lanes)),
        6 => work.on(Interleaved::<L, 6>(lanes)),
        _ => work.on(Interleaved::<L, 8>(lanes)),
    }
}

/// Does `work` at its depth, then on one register, then on one lane.
///
/// Each call should take as many whole groups of items as are left, and leave the rest.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_groups<L: Lanes, W: OnLanes<Output = ()>>(lanes: L, work: &mut W) {
    interleave(lanes, work);
    work.on(lanes);
    if const { L::COUNT > 1 } {
        work.on(lanes.one());
    }
}

/// How many items of a ragged batch are ordered at a time. A bound keeps the total work linear.
pub const WINDOW: usize = 64;

/// The indices below `count`, which is at most [`WINDOW`], by falling `cost`.
#[inline]
pub fn longest_first(count: usize, cost: impl Fn(usize) -> usize) -> [u8; WINDOW] {
    const COUNTING: [u8; WINDOW] = {
        let (mut indices, mut i) = ([0; WINDOW], 0);
        while i < WINDOW {
            (indices[i], i) = (i as u8, i + 1);
        }
        indices
    };
    let mut order = COUNTING;
    if !(0..count).map(&cost).is_sorted_by(|a, b| a >= b) {
        // Plain integers sort fastest. Costs too large for them count as equal.
        let mut keys = [0_u32; WINDOW];
        for i in 0..count {
            keys[i] = (!cost(i).min(0xff_ffff) as u32) << 8 | i as u32;
        }
        keys[..count].sort_unstable();
        order = keys.map(|key| key as u8);
    }
    order
}
