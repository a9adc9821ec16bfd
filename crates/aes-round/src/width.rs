//! The one place that chooses a width: which register a kernel gets, and how many of those a batch
//! interleaves.

use crate::backends::{Hardware, soft};
use crate::dispatch::Backend;
use crate::interleaved::Interleaved;
use crate::kernel::{InstructionSet, Kernel, Parallelism};
use crate::lanes::Lanes;
use crate::tuning::Tuning;

impl Backend {
    /// Runs `kernel` on the widest register that it fills. A wider one would gain nothing, cost a larger
    /// stack frame, and on Intel close a vector port.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        let Some(hardware) = self.0 else { return soft::run(kernel) };
        let lanes = hardware.lanes().min(kernel.items());
        // The constant guards keep a kernel from being compiled for a register that it never takes.
        if const { gains_from(K::PARALLELISM, &Tuning::VAES512) } && lanes >= 4 {
            hardware.run::<K, 4>(kernel)
        } else if const { gains_from(K::PARALLELISM, &Tuning::VAES256) } && lanes >= 2 {
            hardware.run::<K, 2>(kernel)
        } else {
            hardware.run::<K, 1>(kernel)
        }
    }

    /// The tuning of the register on which [`run`](Self::run) puts so many independent items.
    #[inline(always)]
    pub fn tuning(self, items: usize) -> &'static Tuning {
        match self.0.map(|hardware| hardware.lanes().min(items)) {
            None => &soft::TUNING,
            Some(4..) => &Tuning::VAES512,
            Some(2..) => &Tuning::VAES256,
            Some(_) => Hardware::ONE_LANE,
        }
    }
}

const fn gains_from(parallelism: Parallelism, register: &Tuning) -> bool {
    register.lanes <= Hardware::MOST_LANES
        && match parallelism {
            Parallelism::None | Parallelism::Calls(1) => false,
            Parallelism::Packed => register.cheap_permutes,
            Parallelism::Calls(calls) => register.spare_lanes_pay || calls % register.lanes == 0,
            Parallelism::Items => true,
        }
}

impl Tuning {
    /// How many items the widest group has, if each keeps `words` words in registers.
    #[inline]
    pub const fn group_lanes(&self, words: usize) -> usize {
        self.lanes
            * match self.words_in_flight / words {
                0 => 1,
                5 => 4,
                7 => 6,
                8.. => 8,
                fitting => fitting,
            }
    }
}

/// Independent items that can be worked on with any number of lanes. Each width has its own copy of
/// the batch's loops.
pub trait Batch {
    /// How many words one item keeps in registers. It sets how many registers are interleaved.
    const WORDS: usize;
    /// The most lanes that the batch has room for. It must hold the widest register.
    const MAX_LANES: usize = usize::MAX;
    /// Whether an item is a whole message, and so too long for the CPU to overlap with the next.
    ///
    /// The batch then also runs on two registers, and never on one lane: the last message goes to the
    /// kernel for single messages.
    const MESSAGES: bool = false;

    /// Works on groups of items at this width, and leaves those that suit the next width better. That
    /// one has `next` lanes.
    fn on<L: Lanes>(&mut self, lanes: L, next: usize);
}

/// Runs `batch` at each width in turn, from interleaved registers down.
#[inline(always)]
pub fn at_each_width<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    at_widest(lanes, batch);
    if const { takes_two_registers::<L, B>() } {
        on(batch, Interleaved::<L, 2>(lanes), L::COUNT);
    }
    if const { depth::<L, B>() > 1 && (L::COUNT > 1 || !B::MESSAGES) } {
        on(batch, lanes, L::COUNT / 2);
    }
    if const { L::COUNT > 2 } {
        on(batch, lanes.half(), 1);
    }
    if const { L::COUNT > 1 && !B::MESSAGES } {
        on(batch, lanes.one(), 0);
    }
}

/// Runs `batch` at the widest width only.
#[inline(always)]
pub fn at_widest<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    const { assert!(L::COUNT == L::TUNING.lanes && matches!(depth::<L, B>(), 1..=4 | 6 | 8)) };
    let next = const { if takes_two_registers::<L, B>() { 2 * L::COUNT } else { L::COUNT } };
    match const { depth::<L, B>() } {
        8 => on(batch, Interleaved::<L, 8>(lanes), next),
        6 => on(batch, Interleaved::<L, 6>(lanes), next),
        4 => on(batch, Interleaved::<L, 4>(lanes), next),
        3 => on(batch, Interleaved::<L, 3>(lanes), next),
        2 => on(batch, Interleaved::<L, 2>(lanes), next),
        _ if const { L::COUNT > 1 || !B::MESSAGES } => on(batch, lanes, L::COUNT / 2),
        _ => {}
    }
}

/// Runs `batch` at the widths for packed states, whose rounds and permutations wait for
/// each other. The CPU overlaps one group with the next, unless its items are messages.
#[inline(always)]
pub fn at_packed_widths<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    if const { B::MESSAGES } {
        let four = Interleaved::<L, 4>(lanes);
        on(batch, Interleaved::<_, 3>(four), 4 * L::COUNT);
        on(batch, four, 0);
    } else {
        on(batch, Interleaved::<L, 8>(lanes), L::COUNT);
        on(batch, lanes, 0);
    }
}

#[inline(always)]
fn on<L: Lanes>(batch: &mut impl Batch, lanes: L, next: usize) {
    crate::apart!(batch.on(lanes, next));
}

/// How many registers the widest group interleaves.
const fn depth<L: Lanes, B: Batch>() -> usize {
    let wanted = L::TUNING.group_lanes(B::WORDS);
    (if wanted < B::MAX_LANES { wanted } else { B::MAX_LANES }) / L::COUNT
}

const fn takes_two_registers<L: Lanes, B: Batch>() -> bool {
    B::MESSAGES && L::COUNT > 1 && depth::<L, B>() > 2
}
