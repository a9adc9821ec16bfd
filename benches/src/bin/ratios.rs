//! Prints the published tables. With arguments, it prints in full each table whose name contains one of them.

use benches::{Arena, suites};
use std::process::ExitCode;

fn main() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).collect();
    let mut arena = Arena::default();
    println!("\n## Backend: {}", aes_round::backend_name());
    let mut suites = if filters.is_empty() { suites::published() } else { suites::all() };
    suites.retain(|suite| {
        filters.is_empty() || filters.iter().any(|filter| suite.name.contains(filter))
    });
    // A neighbour can hold the core for seconds, so each race's turns are spread over the whole run.
    for round in 0..20 {
        suites
            .iter_mut()
            .flat_map(|suite| &mut suite.races)
            .for_each(|race| race.run(&mut arena, round));
    }
    benches::summarize(&suites);
    let wrong = suites.iter().filter(|suite| !suite.report(!filters.is_empty())).count();
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
