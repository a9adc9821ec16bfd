//! Which lanes of a group idle at each step.

use crate::grouping::Spread;
use crate::steps::Steps;
use aes_round::__internal::{Bytes16, Lanes, each_lane};
use aes_round::{apart, inline};

/// The lengths of a group's messages, or of its associated data.
///
/// A lane with no packet has the length zero, but is not in the `spread`: its state is never used.
pub(super) struct Lengths<const W: usize, const LANES: usize, const EQUAL: bool> {
    pub(super) bytes: [usize; LANES],
    pub(super) spread: Spread,
}

/// A saved copy of the state, if any lane will idle in the next steps.
pub(super) struct Before<S>(Option<S>);

impl<const W: usize, const LANES: usize, const EQUAL: bool> Lengths<W, LANES, EQUAL> {
    const BLOCK: usize = 16 * W;

    #[inline(always)]
    pub(super) fn fewest_blocks(&self) -> usize {
        self.spread.shortest / Self::BLOCK
    }

    /// The next block index after `done` at which some lane's data ends.
    #[inline(always)]
    pub(super) fn end_of_run(&self, done: usize) -> Option<usize> {
        if done == self.spread.longest / Self::BLOCK {
            return None;
        } else if EQUAL || done < self.fewest_blocks() {
            return Some(self.fewest_blocks());
        }
        // For a lane that has ended, the subtraction wraps to a huge number.
        let mut left = usize::MAX;
        each_lane::<LANES>(inline!(
            |lane| left = left.min((self.bytes[lane] / Self::BLOCK).wrapping_sub(done + 1))
        ));
        Some(done + 1 + left)
    }

    #[inline(always)]
    pub(super) fn any_short(&self) -> bool {
        !self.spread.bits.is_multiple_of(Self::BLOCK)
    }

    #[inline(always)]
    pub(super) fn has_block(&self, lane: usize, index: usize) -> bool {
        self.bytes[lane] / Self::BLOCK > index
    }

    #[inline(always)]
    pub(super) fn has_short(&self, lane: usize) -> bool {
        !self.bytes[lane].is_multiple_of(Self::BLOCK)
    }

    #[inline(always)]
    pub(super) fn before_run<L: Lanes, S: Steps<L, W>>(&self, state: &S, done: usize) -> Before<S> {
        Before::new::<L>(state, !EQUAL && done >= self.fewest_blocks())
    }

    #[inline(always)]
    pub(super) fn before_short<L: Lanes, S: Steps<L, W>>(&self, state: &S) -> Before<S> {
        let mut any_idle = false;
        if !EQUAL && self.spread.shortest < self.spread.longest {
            each_lane::<LANES>(inline!(|lane| any_idle |= !self.has_short(lane)));
        }
        Before::new::<L>(state, any_idle)
    }
}

impl<S: Copy> Before<S> {
    #[inline(always)]
    fn new<L: Lanes>(state: &S, any_idle: bool) -> Self {
        if !any_idle {
            return Self(None);
        }
        rarely::<L>();
        Self(Some(*state))
    }

    /// Restores the saved state in the lanes that have idled since it was saved.
    #[inline(always)]
    pub(super) fn restore<L: Lanes, const W: usize>(
        &self,
        lanes: L,
        state: &mut S,
        is_busy: impl Fn(usize) -> bool,
    ) where
        S: Steps<L, W>,
    {
        const CHOICES: &[Bytes16; 2] = &[[0; 16], [0xff; 16]];
        if let Some(before) = &self.0 {
            rarely::<L>();
            let busy = lanes.gather(inline!(|lane| CHOICES[usize::from(is_busy(lane))]));
            apart!(state.restore_idle(before, busy));
        }
    }
}

/// Marks a branch as cold if the state is too large for the registers. The compiler then puts its spills into
/// that branch, and not on the common path.
#[inline(always)]
pub(super) fn rarely<L: Lanes>() {
    #[cold]
    #[inline]
    fn cold() {}
    if const { L::COUNT > L::TUNING.lanes } {
        cold();
    }
}
