#![forbid(unsafe_code)]
#![doc = include_str!("../README.md")]

use std::env::var;

/// Sets the flags of the table, from what cargo tells a build script.
#[doc(hidden)]
pub fn set_cfg_flags() {
    let level = var("OPT_LEVEL").unwrap_or_default();
    let optimized = level != "0";
    let release = var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed=build.rs");
    for (flag, is_set) in [
        ("optimized", optimized),
        ("unoptimized", !optimized),
        ("for_size", matches!(&*level, "1" | "s" | "z")),
        ("lazy_kernels", release || !optimized),
    ] {
        if is_set {
            println!("cargo::rustc-cfg={flag}");
        }
    }
}
