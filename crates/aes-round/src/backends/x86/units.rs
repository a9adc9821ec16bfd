//! Whether the CPU has two 512-bit AES units. No feature flag reports this, so it follows from the vendor and
//! family.

use super::arch::__cpuid;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const ZEN_5: u32 = 26;
const UNKNOWN: u8 = 0;

/// CPUID is slow, especially in a virtual machine, so its result is cached.
static UNITS: AtomicU8 = AtomicU8::new(UNKNOWN);

#[inline]
pub(super) fn has_two() -> bool {
    match UNITS.load(Relaxed) {
        UNKNOWN => count() == 2,
        units => units == 2,
    }
}

#[cold]
fn count() -> u8 {
    // CPUID traps in an enclave.
    let units = if !cfg!(target_env = "sgx") && is_zen_5_or_later() { 2 } else { 1 };
    UNITS.store(units, Relaxed);
    units
}

fn is_zen_5_or_later() -> bool {
    #[allow(unused_unsafe, reason = "the call is safe in newer versions of Rust")]
    // SAFETY: every CPU with SSE2 has CPUID, and these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0), __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    let name = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes);
    name.as_flattened() == b"AuthenticAMD" && family >= ZEN_5
}
