//! No block that our code gives back to the allocator holds a secret.

#[path = "../../../../tests/list.rs"]
mod list;

mod allocator;
mod known;
mod learned;

/// One test, since the allocator sees all threads.
#[test]
fn no_secret_reaches_freed_memory() {
    known::check();
    learned::check();
}
