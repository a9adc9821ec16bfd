//! Prints the table of each suite whose name contains an argument, or of every suite.

use benches::{Arena, suites};

fn main() {
    let filters: Vec<_> = std::env::args().skip(1).collect();
    let mut arena = Arena::new();
    println!("\n## Backend: {}", aes_round::backend_name());
    for mut suite in suites::all() {
        if filters.is_empty() || filters.iter().any(|filter| suite.name.contains(filter)) {
            suite.report(&mut arena);
        }
    }
}
