//! Which backends a run covers.

use aes_round::__internal::Backend;

/// Every backend of this CPU, or only those that `RUST_TEST_BACKENDS` names.
///
/// # Panics
/// If the CPU has none of those named: an emulated run must not pass on the portable code alone.
pub fn backends() -> Vec<Backend> {
    select(Backend::available(), Backend::name)
}

/// The same for `swifftx`.
pub fn swifftx_backends() -> Vec<swifftx::__internal::Backend> {
    use swifftx::__internal::Backend;
    select(Backend::available(), Backend::name)
}

fn select<B: Copy>(available: impl Iterator<Item = B>, name: fn(B) -> &'static str) -> Vec<B> {
    let Ok(wanted) = std::env::var("RUST_TEST_BACKENDS") else {
        return available.collect();
    };
    let selected: Vec<_> = available.filter(|&b| wanted.split(',').any(|w| w == name(b))).collect();
    assert!(!selected.is_empty(), "this CPU has none of {wanted}");
    selected
}
