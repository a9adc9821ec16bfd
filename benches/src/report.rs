//! Tables of times and ratios, in Markdown.

use crate::Race;
use crate::bounds::{BOUND, CYCLE_PER_BYTE, ISSUE_LIMIT};
use crate::rivals::Rivals;

/// Races that share a table: one column each.
pub struct Suite {
    pub name: &'static str,
    pub races: Vec<Race>,
    pub targets: Vec<Target>,
}

/// Our speed as a multiple of the fastest of some rivals.
pub struct Target {
    pub ours: &'static str,
    pub against: Rivals,
}

/// Prints one line for each race of the whole jobs: ours against the rival that did best.
pub fn summarize(suites: &[Suite]) {
    let mut lines = Vec::new();
    for suite in suites.iter().filter(|suite| suite.is_job()) {
        let (times, target) =
            (Times(suite.races.iter().map(Race::times).collect()), &suite.targets[0]);
        for (index, race) in suite.races.iter().enumerate() {
            let (Some(ours), Some((name, best))) =
                (times.of(index, target.ours), times.best(index, target))
            else {
                continue;
            };
            let speed = |nanoseconds| rounded(race.bytes as f64 / nanoseconds);
            let ratio = format!("**{}**", rounded(best / ours));
            lines.push(
                [&race.label, target.ours, &speed(ours), name, &speed(best), &ratio].join(" | "),
            );
        }
    }
    if !lines.is_empty() {
        println!("\n### Whole jobs\n");
        println!(
            "| Job | Ours | GB/s | The best rival; for ciphers, with a 256-bit key | GB/s | Ratio |"
        );
        println!("|---|---|--:|---|--:|--:|");
        lines.iter().for_each(|line| println!("| {line} |"));
    }
}

impl Suite {
    /// Prints the table of races that have run. Of a job it prints only the ratios, unless `is_detailed`.
    ///
    /// Returns whether every share of a bound is at most 1. Otherwise that bound is wrong.
    pub fn report(&self, is_detailed: bool) -> bool {
        let times = Times(self.races.iter().map(Race::times).collect());
        let mut table = Table { races: self.races.len(), rows: Vec::new() };
        let has_times = is_detailed || !self.is_job();
        let title = if has_times { "ns per message" } else { "Times as fast" };
        table.add(title, |race| Some(self.races[race].label.clone()));

        let names = if has_times { times.names() } else { vec![] };
        for name in names.iter().filter(|name| !name.contains("cycle")) {
            table.add(name, |race| times.of(race, name).map(rounded));
        }
        for name in names.iter().filter(|name| **name != CYCLE_PER_BYTE) {
            let title = format!("{}, in cycles per byte", name.trim_end_matches("'s cycles"));
            table.add(&title, |race| {
                Some(rounded(times.of(race, name)? / times.of(race, CYCLE_PER_BYTE)?))
            });
        }
        for target in &self.targets {
            table.add(&format!("**{} against {}**", target.ours, target.against.0), |race| {
                Some(format!("**{}**", rounded(times.ratio(race, target)?)))
            });
        }
        println!("\n### {}\n", self.name);
        table.print();

        self.bounds_hold(&times)
    }

    fn is_job(&self) -> bool {
        self.name.starts_with("Jobs")
    }

    fn bounds_hold(&self, times: &Times) -> bool {
        let mut bounds_hold = true;
        for (index, race) in self.races.iter().enumerate() {
            for target in &self.targets {
                let Some(ratio) = times.ratio(index, target) else { continue };
                let (ours, (peer, entrants)) = (target.ours, target.against);
                let result =
                    format!("{}, {}: {ours} is {ratio:.3} of {peer}", self.name, race.label);
                // Two timings of the same work differ by up to 1%.
                if ratio > 1.01 && [BOUND, ISSUE_LIMIT].contains(&entrants[0]) {
                    eprintln!("wrong bound: {result}");
                    bounds_hold = false;
                }
            }
        }
        bounds_hold
    }
}

/// The entrants of each race, with their nanoseconds.
struct Times(Vec<Vec<(String, f64)>>);

impl Times {
    fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in self.0.iter().flatten() {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }

    fn of(&self, race: usize, name: &str) -> Option<f64> {
        Some(self.0[race].iter().find(|entrant| entrant.0 == name)?.1)
    }

    fn best(&self, race: usize, target: &Target) -> Option<(&'static str, f64)> {
        let rivals = target.against.1.iter().filter_map(|&name| Some((name, self.of(race, name)?)));
        rivals.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn ratio(&self, race: usize, target: &Target) -> Option<f64> {
        Some(self.best(race, target)?.1 / self.of(race, target.ours)?)
    }
}

struct Table {
    races: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// Adds a row, unless it is empty.
    fn add(&mut self, title: &str, cell: impl Fn(usize) -> Option<String>) {
        let cells: Vec<_> = (0..self.races).map(|race| cell(race).unwrap_or_default()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.rows.push([vec![title.into()], cells].concat());
        }
    }

    /// A table too wide for a page gives each race a line instead.
    fn print(mut self) {
        if self.races > 11 {
            let column = |i: usize| self.rows.iter().map(|row| row[i].clone()).collect();
            self.rows = (0..=self.races).map(column).collect();
        }
        for (i, row) in self.rows.iter().enumerate() {
            println!("| {} |", row.join(" | "));
            if i == 0 {
                println!("|---|{}", "--:|".repeat(row.len() - 1));
            }
        }
    }
}

/// At least three significant digits.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).max(0.0) as usize)
}
