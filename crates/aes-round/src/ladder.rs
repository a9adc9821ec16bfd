//! The widths at which a batch runs: as many items at once as the registers hold, then fewer.
//!
//! Each width is a *rung* of the *ladder*, and has its own copy of the batch's loops.

use crate::interleaved::Interleaved;
use crate::lanes::Lanes;

/// Independent items that can be worked on with any number of lanes.
pub trait Batch {
    /// How many words one item keeps live. It sets how many registers are interleaved.
    const WORDS: usize;
    /// The most lanes that the batch has room for. It must hold the widest register.
    const MAX_LANES: usize = usize::MAX;
    /// Whether an item is a whole message, and so too long for the CPU to overlap with the next.
    ///
    /// The ladder then has a rung of two registers, and none of one lane: what is left at its foot
    /// goes to the kernel for single messages.
    const MESSAGES: bool = false;

    /// Works on groups of items at this width, and leaves those that suit the next rung better.
    /// That one has `next` lanes.
    fn on<L: Lanes>(&mut self, lanes: L, next: usize);
}

/// Gives `batch` each width in turn, from interleaved registers down.
#[cfg_attr(any(optimized, not(any(unoptimized, debug_assertions))), inline(always))]
pub fn descend<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    top_rung(lanes, batch);
    if const { has_pair_rung::<L, B>() } {
        batch.on(Interleaved::<L, 2>(lanes), L::COUNT);
    }
    if const { depth::<L, B>() > 1 && (L::COUNT > 1 || !B::MESSAGES) } {
        batch.on(lanes, L::COUNT / 2);
    }
    if const { L::COUNT > 2 } {
        batch.on(lanes.half(), 1);
    }
    if const { L::COUNT > 1 && !B::MESSAGES } {
        batch.on(lanes.one(), 0);
    }
}

/// Gives `batch` the widest rung alone.
#[cfg_attr(any(optimized, not(any(unoptimized, debug_assertions))), inline(always))]
pub fn top_rung<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    const {
        assert!(L::COUNT == L::TUNING.lanes && L::COUNT <= 4);
        assert!(matches!(depth::<L, B>(), 1..=4 | 6 | 8));
    }
    let next = const { if has_pair_rung::<L, B>() { 2 * L::COUNT } else { L::COUNT } };
    match const { depth::<L, B>() } {
        8 => batch.on(Interleaved::<L, 8>(lanes), next),
        6 => batch.on(Interleaved::<L, 6>(lanes), next),
        4 => batch.on(Interleaved::<L, 4>(lanes), next),
        3 => batch.on(Interleaved::<L, 3>(lanes), next),
        2 => batch.on(Interleaved::<L, 2>(lanes), next),
        _ => {
            if const { L::COUNT > 1 || !B::MESSAGES } {
                batch.on(lanes, L::COUNT / 2);
            }
        }
    }
}

/// How many registers the widest rung interleaves.
const fn depth<L: Lanes, B: Batch>() -> usize {
    let (wanted, most) = (L::TUNING.depth(B::WORDS), B::MAX_LANES / L::COUNT);
    if wanted < most { wanted } else { most }
}

const fn has_pair_rung<L: Lanes, B: Batch>() -> bool {
    B::MESSAGES && L::COUNT > 1 && depth::<L, B>() > 2
}
