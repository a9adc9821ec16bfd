//! Which backends a run covers.

use aes_round::__internal::Backend;

/// Every backend of this CPU, or only the one that `RUST_TEST_AES` names.
///
/// # Panics
/// If the CPU lacks the one named: an emulated run must not pass on the portable code alone.
pub fn backends() -> Vec<Backend> {
    select("RUST_TEST_AES", Backend::available(), Backend::name)
}

/// The same for `swifftx`, with `RUST_TEST_SWIFFTX`.
pub fn swifftx_backends() -> Vec<swifftx::__internal::Backend> {
    use swifftx::__internal::Backend;
    select("RUST_TEST_SWIFFTX", Backend::available(), Backend::name)
}

fn select<B: Copy>(
    variable: &str,
    available: impl Iterator<Item = B>,
    name: fn(B) -> &'static str,
) -> Vec<B> {
    let Ok(wanted) = std::env::var(variable) else {
        return available.collect();
    };
    let selected: Vec<_> = available.filter(|&b| name(b) == wanted).collect();
    assert!(!selected.is_empty(), "this CPU lacks {wanted}");
    selected
}
