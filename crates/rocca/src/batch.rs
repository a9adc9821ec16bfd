//! Rocca's steps for the batches of `aead-batch`, with one packet in each lane.
//!
//! Sixteen registers hold only one state, so on such a CPU a group is still bound by the latency of its steps.
//! With 32 registers and two wide AES units, a group may have two states.

use crate::definition::{Edition, Edition2021, Edition2023, EditionS};
use crate::key::{Private, Rocca};
use crate::state::{Mode, State, length_block};
use crate::{Packet, Rocca2021, Rocca2023, RoccaS, RoccaS96};
use aead_batch::__internal::{Blocks, Costs, Direction, Lockstep, RunsPackets, Steps, schedule};
use aes_round::__internal::{Backend, Bytes32, Lanes, Word, short_mask};
use aes_round::{array, inline, unroll};

macro_rules! runs_packets {
    ($($name:ty = $edition:ty, lazy = $lazy:tt;)*) => {$(
        #[doc(hidden)]
        impl RunsPackets for $name {
            type Runner = Self;
            const AD_MAX: u64 = <$edition>::AD_MAX;

            #[inline(always)]
            fn runner(&self) -> &Self {
                self
            }

            #[cfg_attr(all(not(feature = "precompile"), $lazy), inline)]
            fn run_packets(direction: Direction, packets: &mut [Packet<'_, Self>]) {
                schedule::<Self, RoccaSteps<$edition>, 2>(direction, packets);
            }
        }
    )*};
}

runs_packets! {
    RoccaS = EditionS, lazy = false;
    Rocca2023 = Edition2023, lazy = true;
    Rocca2021 = Edition2021, lazy = true;
}

// A packet pads its nonce with zeros, and that padding is the only difference between this cipher and `RoccaS`.
#[doc(hidden)]
impl RunsPackets for RoccaS96 {
    type Runner = RoccaS;
    const AD_MAX: u64 = RoccaS::AD_MAX;

    #[inline(always)]
    fn runner(&self) -> &RoccaS {
        self.as_rocca_s()
    }

    #[inline]
    fn run_packets(direction: Direction, packets: &mut [Packet<'_, RoccaS>]) {
        RoccaS::run_packets(direction, packets);
    }
}

struct RoccaSteps<E>(E);

impl<E: Edition, C: Rocca> Lockstep<C, 2> for RoccaSteps<E> {
    type State<L: Lanes> = State<E, L>;
    const COSTS: Costs = Costs {
        // A state and a block.
        live_words: 10,
        fixed: 2 * 32 * E::ROUNDS as u64,
        saved: 128,
        is_serial: true,
    };

    #[inline(always)]
    fn key_and_backend(cipher: &C) -> (Bytes32, Backend) {
        (cipher.keyed(Private).key, cipher.keyed(Private).backend)
    }
}

impl<E: Edition, L: Lanes> Steps<L, 2> for State<E, L> {
    #[inline(always)]
    fn start(lanes: L, key: [L::Word; 2], nonce: L::Word) -> Self {
        Self::initialize(lanes, key, nonce)
    }

    #[inline(always)]
    fn absorb(&mut self, x: [L::Word; 2]) {
        self.step(Mode::Absorb, x);
    }

    #[inline(always)]
    fn absorb_short(&mut self, x: [L::Word; 2], _: &[usize]) {
        self.step(Mode::Absorb, x);
    }

    #[inline(always)]
    fn crypt(&mut self, direction: Direction, blocks: impl Blocks<L, 2>) {
        self.crypt_blocks(direction.into(), blocks);
    }

    #[inline(always)]
    fn crypt_short(
        &mut self,
        direction: Direction,
        x: [L::Word; 2],
        lengths: &[usize],
    ) -> [L::Word; 2] {
        let mask = self.lanes.gather2(inline!(|lane| short_mask(lengths[lane] % 32)));
        self.short_step(direction.into(), x, mask)
    }

    #[inline(always)]
    fn tag(self, lengths: [&[usize]; 2]) -> [L::Word; 2] {
        self.finalize(length_words(self.lanes, lengths))
    }

    #[inline(always)]
    fn tag_and_start(
        self,
        lengths: [&[usize]; 2],
        lanes: L,
        (key, nonce): ([L::Word; 2], L::Word),
    ) -> ([L::Word; 2], Self) {
        self.finalize_and_initialize(length_words(lanes, lengths), key, nonce)
    }

    #[inline(always)]
    fn restore_idle(&mut self, before: &Self, busy: L::Word) {
        unroll!(E::WORDS, |i| self.words[i] = before.words[i].select(self.words[i], busy));
    }
}

#[inline(always)]
fn length_words<L: Lanes>(lanes: L, lengths: [&[usize]; 2]) -> [L::Word; 2] {
    array!(|i| lanes.gather(inline!(|lane| length_block(lengths[i][lane] as u64))))
}
