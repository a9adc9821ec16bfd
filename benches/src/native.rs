//! The crate `calls` as built with `target-cpu=native`. `benches/run` names it in `NATIVE_CALLS`.

use libloading::Library;
use std::sync::LazyLock;

pub const HIAE: &str = "hiae, native build";

pub struct Native {
    pub call: fn(usize, &mut [u8]),
    pub hiae_encrypt: fn(&[u8], &mut [u8]) -> [u8; 16],
    _library: Library,
}

/// Absent under `cargo bench`, whose races then lack these entrants.
pub static NATIVE: LazyLock<Option<Native>> = LazyLock::new(|| {
    // SAFETY: it is our own crate from the same compiler, with functions of these types, and it is
    // never unloaded.
    unsafe {
        let library = Library::new(std::env::var_os("NATIVE_CALLS")?).unwrap();
        let call = *library.get(b"call").unwrap();
        let hiae_encrypt = *library.get(b"hiae_encrypt").unwrap();
        Some(Native { call, hiae_encrypt, _library: library })
    }
});
