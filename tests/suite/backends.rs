//! The choice of backend.

use aes_round::__internal::{Backend, Kernel, Lanes, Parallelism};
use std::io::Write;

/// The lanes of the register that so many items get.
struct Width(usize);

impl Kernel for Width {
    type Output = usize;
    const PARALLELISM: Parallelism = Parallelism::Items;

    fn items(&self) -> usize {
        self.0
    }

    fn run<L: Lanes>(self, _: L) -> usize {
        L::COUNT
    }
}

#[test]
fn the_widest_backend_is_chosen() {
    assert_eq!(Some(Backend::detect().name()), Backend::available().last().map(Backend::name));
    let lanes = |name| {
        [("vaes512", 4), ("vaes256", 2)].iter().find(|row| row.0 == name).map_or(1, |row| row.1)
    };
    for backend in Backend::available() {
        let widths = [1, 3, 4].map(|items| backend.run(Width(items)));
        assert_eq!(widths, [1, 2, 4].map(|most| most.min(lanes(backend.name()))), "{backend:?}");
    }

    let run = harness::backends();
    let mut skipped = vec!["soft", "aesni", "vaes256", "vaes512", "armv8"];
    skipped.retain(|&name| run.iter().all(|backend| backend.name() != name));
    // Written directly, since the test runner hides what passing tests print.
    writeln!(std::io::stderr(), "AES backends run: {run:?}; skipped: {skipped:?}").unwrap();

    let run: Vec<_> = harness::swifftx_backends().iter().map(|backend| backend.name()).collect();
    let skipped: Vec<_> =
        ["soft", "avx2", "avx512", "neon"].into_iter().filter(|name| !run.contains(name)).collect();
    writeln!(std::io::stderr(), "SWIFFTX backends run: {run:?}; skipped: {skipped:?}").unwrap();
}

/// The kernel's reading of CPUID is independent of ours. An emulator shows that of its host.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn two_wide_units_are_those_of_zen_5() {
    let cpu = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let family = cpu.lines().find_map(|line| line.strip_prefix("cpu family\t: ")?.parse().ok());
    let is_zen_5 = cpu.contains("AuthenticAMD") && family >= Some(26);
    let backend = Backend::detect();
    assert_eq!(backend.tuning(4).two_wide_units, is_zen_5 && backend.name() == "vaes512");
}

/// The standard library's detection is independent of ours.
#[test]
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn the_choice_follows_the_cpu_and_the_cap() {
    use std::is_x86_feature_detected as has;
    let expected = if !has!("aes") || cfg!(aes_round_backend = "soft") {
        "soft"
    } else if !(has!("vaes") && has!("avx2")) || cfg!(aes_round_backend = "aesni") {
        "aesni"
    } else if !(has!("avx512bw") && has!("avx512vl")) || cfg!(aes_round_backend = "vaes256") {
        "vaes256"
    } else {
        "vaes512"
    };
    assert_eq!(aes_round::backend_name(), expected);

    let expected = if !has!("avx2") || cfg!(swifftx_backend = "soft") {
        "soft"
    } else if !(has!("avx512vbmi") && has!("avx512vnni") && has!("gfni"))
        || cfg!(swifftx_backend = "avx2")
    {
        "avx2"
    } else {
        "avx512"
    };
    assert_eq!(swifftx::backend_name(), expected);
}

#[test]
#[cfg(target_arch = "aarch64")]
fn the_choice_follows_the_cpu_and_the_cap() {
    let has_aes =
        std::arch::is_aarch64_feature_detected!("aes") && !cfg!(aes_round_backend = "soft");
    assert_eq!(aes_round::backend_name(), if has_aes { "armv8" } else { "soft" });
}
