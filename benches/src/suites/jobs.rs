//! What programs do, with every copy timed. The first target of each suite goes into the summary.

mod buffers;
mod disk;
mod files;
mod keyed;
mod loopback;
mod memory;

pub use files::short as short_files;

use crate::Suite;

pub fn all() -> Vec<Suite> {
    vec![
        disk::suite(),
        files::in_memory(),
        files::through_io(),
        buffers::suite(),
        memory::suite(),
        keyed::suite(),
        loopback::suite(),
    ]
}
