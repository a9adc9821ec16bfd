//! What programs do, with every copy timed. The first target of each suite goes into the summary.

mod buffers;
mod keyed;
mod loopback;
mod memory;

use crate::Suite;

pub fn all() -> Vec<Suite> {
    vec![buffers::suite(), memory::suite(), keyed::suite(), loopback::suite()]
}
