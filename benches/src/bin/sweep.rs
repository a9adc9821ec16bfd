//! Prints the cliffs of each call whose name contains an argument, or of every call. With `TIMES` set, it
//! also prints each time to standard error.

fn main() {
    let filters: Vec<_> = std::env::args().skip(1).collect();
    println!("\n## Cliffs on {}\n", aes_round::backend_name());
    let wanted = |name: &str| filters.is_empty() || filters.iter().any(|it| name.contains(it));
    let count = benches::sweep::run(wanted, std::env::var_os("TIMES").is_some());
    println!("\nCalls with a cliff: {count}.");
}
