//! The crate `calls` as built with `target-cpu=native`. `benches/run` names it in `NATIVE_CALLS`.

use calls::sealer::NewSealer;
use libloading::Library;
use std::sync::LazyLock;

pub struct Native {
    pub call: fn(usize, &mut [u8]),
    pub aes_gcm: NewSealer,
    pub hiae: NewSealer,
    pub registry_rocca: NewSealer,
    _library: Library,
}

/// Absent under `cargo bench`, whose races then lack these entrants.
pub static NATIVE: LazyLock<Option<Native>> = LazyLock::new(|| {
    // SAFETY: it is our own crate from the same compiler, with functions of these types, and it is
    // never unloaded.
    unsafe {
        let library = Library::new(std::env::var_os("NATIVE_CALLS")?).unwrap();
        Some(Native {
            call: *library.get(b"call").unwrap(),
            aes_gcm: *library.get(b"new_aes_gcm").unwrap(),
            hiae: *library.get(b"new_hiae").unwrap(),
            registry_rocca: *library.get(b"new_registry_rocca").unwrap(),
            _library: library,
        })
    }
});
