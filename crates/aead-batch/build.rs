//! Tells the crate its optimization level.

fn main() {
    aes_round_build::set_cfg_flags();
}
