//! On x86-64 the program steps through itself, which works on a real CPU and under QEMU alike.
//!
//! With the trap flag set, each instruction raises a signal, whose handler writes the registers to
//! standard output. A record of zeros ends a call.

use libc::{REG_RIP, SA_SIGINFO, SIGTRAP, c_int, siginfo_t, ucontext_t};
use std::arch::asm;
use std::io::{BufWriter, Stdout, Write, stdout};
use std::sync::{LazyLock, Mutex};

/// The integer registers come first in a context, and the instruction pointer follows them.
const REGISTERS: usize = REG_RIP as usize + 1;
const TRAP_FLAG: i32 = 1 << 8;

/// The traced code never takes this lock, so a signal cannot find it taken.
static LOG: LazyLock<Mutex<BufWriter<Stdout>>> =
    LazyLock::new(|| BufWriter::with_capacity(1 << 16, stdout()).into());

fn record(registers: &[i64]) {
    let mut log = LOG.lock().unwrap();
    registers.iter().for_each(|value| log.write_all(&value.to_le_bytes()).unwrap());
}

extern "C" fn on_trap(_: c_int, _: &siginfo_t, context: &ucontext_t) {
    record(&context.uc_mcontext.gregs[..REGISTERS]);
}

#[inline(never)]
pub fn traced(call: &mut dyn FnMut()) {
    LazyLock::force(&LOG);
    // SAFETY: zeros are a valid `sigaction`, and the handler has the signature of `SA_SIGINFO`. The
    // assembly changes only the trap flag, and leaves the stack as it was.
    unsafe {
        let handler = on_trap as *const () as usize;
        let action =
            libc::sigaction { sa_sigaction: handler, sa_flags: SA_SIGINFO, ..std::mem::zeroed() };
        assert_eq!(libc::sigaction(SIGTRAP, &action, std::ptr::null_mut()), 0);
        asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG);
        std::hint::black_box(call)();
        asm!("pushfq", "and qword ptr [rsp], {}", "popfq", const !TRAP_FLAG);
    }
    record(&[0; REGISTERS]);
    LOG.lock().unwrap().flush().unwrap();
}
