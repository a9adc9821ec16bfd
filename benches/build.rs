//! Compiles the calls of Intel's `ipsec-mb`, whose interface is made of C macros.

fn main() {
    println!("cargo::rerun-if-changed=src/ipsec_mb.c");
    if cfg!(feature = "ipsec-mb") {
        cc::Build::new().file("src/ipsec_mb.c").compile("ipsec_mb_calls");
        println!("cargo::rustc-link-lib=IPSec_MB");
    }
}
