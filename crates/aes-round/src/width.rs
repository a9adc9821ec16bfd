//! The one place that chooses a width: which register a kernel gets, and how many of those a batch
//! interleaves.
//!
//! Widths are chosen as function pointers in constant blocks. With `if const { false }`, the compiler would
//! still traverse all the generic code behind the condition, which takes longer than compiling the rest.

use crate::backends::{Hardware, soft};
use crate::dispatch::Backend;
use crate::interleaved::Interleaved;
use crate::kernel::{InstructionSet, Kernel, Parallelism};
use crate::lanes::Lanes;
use crate::tuning::Tuning;

impl Backend {
    /// Runs `kernel` on the widest register that it fills. A wider one would gain nothing and need a larger
    /// stack frame. On Intel, 512-bit instructions also disable one vector port.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        let Some(hardware) = self.0 else { return soft::run(kernel) };
        let lanes = hardware.lanes().min(kernel.items());
        // A kernel is not compiled for a register that it never takes.
        if const { gains_from(K::PARALLELISM, 4) } && lanes >= 4 {
            (const { on_register::<K, 4>() })(hardware, kernel)
        } else if const { gains_from(K::PARALLELISM, 2) } && lanes >= 2 {
            (const { on_register::<K, 2>() })(hardware, kernel)
        } else {
            hardware.run::<K, 1>(kernel)
        }
    }

    /// The tuning of the register that [`run`](Self::run) picks for this number of independent `items`.
    #[inline(always)]
    pub fn tuning(self, items: usize) -> &'static Tuning {
        self.0.map_or(&soft::TUNING, |hardware| hardware.tuning(items))
    }
}

const fn on_register<K: Kernel, const LANES: usize>() -> fn(Hardware, K) -> K::Output {
    if gains_from(K::PARALLELISM, LANES) {
        Hardware::run::<K, LANES>
    } else {
        Hardware::run::<K, 1>
    }
}

/// Whether this target has a register with this number of `lanes`, and a kernel gains from it.
const fn gains_from(parallelism: Parallelism, lanes: usize) -> bool {
    let index = lanes.ilog2() as usize;
    if index >= Hardware::REGISTERS.len() {
        return false;
    }
    let register = Hardware::REGISTERS[index];
    assert!(register.lanes == lanes);
    match parallelism {
        Parallelism::None | Parallelism::Calls(1) => false,
        Parallelism::Packed => register.cheap_permutes,
        Parallelism::Calls(calls) => register.spare_lanes_pay || calls % lanes == 0,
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
    /// How many words one item keeps in registers. This sets how many registers are interleaved.
    const WORDS: usize;
    /// The most lanes that the batch has room for. It must hold the widest register.
    const MAX_LANES: usize = usize::MAX;
    /// Whether an item is a whole message, which is too long for out-of-order execution to overlap with the next
    /// one.
    ///
    /// The batch then also runs on each smaller count of registers, and never on one lane: the last message goes to the
    /// kernel for single messages.
    const MESSAGES: bool = false;
    /// Whether a CPU with [`two_wide_units`](Tuning::two_wide_units) gains from twice the widest group.
    const MAY_DOUBLE: bool = false;

    /// Whether the running CPU has two wide AES units.
    #[inline(always)]
    fn doubles(&self) -> bool {
        false
    }

    /// Processes groups of items at this width, and leaves the items that are faster at the next narrower width,
    /// which has `next` lanes.
    fn on<L: Lanes>(&mut self, lanes: L, next: usize);
}

/// Runs `batch` at each width in turn, from interleaved registers down.
#[inline(always)]
pub fn at_each_width<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    if const { counts_of_registers::<L, B>()[0] > 0 } && batch.doubles() {
        at_width::<L, B, 0>(lanes, batch);
    }
    at_width::<L, B, 1>(lanes, batch);
    at_width::<L, B, 2>(lanes, batch);
    at_width::<L, B, 3>(lanes, batch);
    at_width::<L, B, 4>(lanes, batch);
    if const { L::COUNT > 2 } {
        on(lanes.half(), batch, 1);
    }
    if const { L::COUNT > 1 && !B::MESSAGES } {
        on(lanes.one(), batch, 0);
    }
}

/// Runs `batch` at the widest width that suits every CPU, and at no other.
#[inline(always)]
pub fn at_widest<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    at_width::<L, B, 1>(lanes, batch);
}

/// How many registers each width of a batch interleaves, starting with the doubled width. A width with zero is
/// skipped.
const fn counts_of_registers<L: Lanes, B: Batch>() -> [usize; 5] {
    assert!(L::COUNT == L::TUNING.lanes);
    let wanted = L::TUNING.group_lanes(B::WORDS);
    let widest = (if wanted < B::MAX_LANES { wanted } else { B::MAX_LANES }) / L::COUNT;
    let (takes_each, takes_one) = (B::MESSAGES && L::COUNT > 1, !B::MESSAGES || L::COUNT > 1);
    [
        if B::MAY_DOUBLE && L::TUNING.two_wide_units { 2 * widest } else { 0 },
        if widest > 1 || takes_one { widest } else { 0 },
        if widest > 3 && takes_each { 3 } else { 0 },
        if widest > 2 && takes_each { 2 } else { 0 },
        if widest > 1 && takes_one { 1 } else { 0 },
    ]
}

#[inline(always)]
fn at_width<L: Lanes, B: Batch, const INDEX: usize>(lanes: L, batch: &mut B) {
    let next = const {
        let (counts, mut next) = (counts_of_registers::<L, B>(), INDEX + 1);
        while next < counts.len() && counts[next] == 0 {
            next += 1;
        }
        match counts[INDEX] {
            _ if next < counts.len() => counts[next] * L::COUNT,
            1 => L::COUNT / 2,
            _ => L::COUNT,
        }
    };
    let run = const { on_registers::<L, B>(counts_of_registers::<L, B>()[INDEX]) };
    run(lanes, batch, next);
}

/// Runs `batch` at the widths for packed states, where rounds and permutations form one dependency chain. A wide
/// group takes little longer than a narrow one, so here `next` is the number of items that the narrower widths
/// process in less time.
#[inline(always)]
pub fn at_packed_widths<L: Lanes, B: Batch>(lanes: L, batch: &mut B) {
    let eight = Interleaved::<L, 8>(lanes);
    if batch.doubles() {
        on(Interleaved::<_, 3>(eight), batch, 16 * L::COUNT);
    }
    on(eight, batch, 4 * L::COUNT);
    on(lanes, batch, 0);
}

#[inline(always)]
fn on<L: Lanes, B: Batch>(lanes: L, batch: &mut B, next: usize) {
    crate::apart!(batch.on(lanes, next));
}

/// The function that runs a batch on `count` interleaved registers. For zero registers, it does nothing.
const fn on_registers<L: Lanes, B: Batch>(count: usize) -> fn(L, &mut B, usize) {
    #[inline(always)]
    fn interleaved<L: Lanes, B: Batch, const N: usize>(lanes: L, batch: &mut B, next: usize) {
        on(Interleaved::<L, N>(lanes), batch, next);
    }
    match count {
        0 => |_, _, _| {},
        1 => on::<L, B>,
        2 => interleaved::<L, B, 2>,
        3 => interleaved::<L, B, 3>,
        4 => interleaved::<L, B, 4>,
        6 => interleaved::<L, B, 6>,
        8 => interleaved::<L, B, 8>,
        _ => panic!("this count of registers must be listed"),
    }
}
