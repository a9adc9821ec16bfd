//! What the programs share: the boot check, the update, and the emulator's count of instructions.

#![no_std]

pub mod boot;
pub mod update;

/// Timer 0 of the MPS2 board counts down at 25 MHz.
const CONTROL: *mut u32 = 0x4000_0000 as _;
const VALUE: *mut u32 = 0x4000_0004 as _;
const RELOAD: *mut u32 = 0x4000_0008 as _;

/// The exact number of instructions that `work` takes, with a few for the call.
///
/// It needs QEMU's `-icount shift=7`, under which an instruction lasts 128 ns, or 3.2 ticks.
#[inline(never)]
pub fn instructions(work: &mut dyn FnMut()) -> u32 {
    // SAFETY: these are the timer's registers, and nothing else uses it.
    let ticks = unsafe {
        RELOAD.write_volatile(u32::MAX);
        VALUE.write_volatile(u32::MAX);
        CONTROL.write_volatile(1);
        let start = VALUE.read_volatile();
        work();
        start - VALUE.read_volatile()
    };
    ((u64::from(ticks) * 10 + 16) / 32) as u32
}
