//! On AArch64 QEMU logs every instruction, and two marks enclose each call.

#[inline(never)]
pub fn traced(call: &mut dyn FnMut()) {
    // SAFETY: a CPU ignores this hint.
    let mark = || unsafe { std::arch::asm!("hint #0x7f", options(nostack, preserves_flags)) };
    mark();
    std::hint::black_box(call)();
    mark();
}
