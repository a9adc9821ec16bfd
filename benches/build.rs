//! Compiles the calls of Intel's `ipsec-mb`, whose interface is made of C macros.
//!
//! `IPSEC_MB` is the folder under which its header and static library are installed.

fn main() {
    println!("cargo::rerun-if-changed=src/rivals/ipsec_mb.c");
    println!("cargo::rerun-if-env-changed=IPSEC_MB");
    if cfg!(feature = "ipsec-mb") {
        let prefix = std::env::var("IPSEC_MB").expect("`benches/run` sets IPSEC_MB");
        let mut build = cc::Build::new();
        build
            .include(format!("{prefix}/include"))
            .file("src/rivals/ipsec_mb.c")
            .compile("calls_of_imb");
        println!("cargo::rustc-link-search={prefix}/lib/x86_64-linux-gnu");
        println!("cargo::rustc-link-lib=static=IPSec_MB");
    }
}
