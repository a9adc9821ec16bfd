//! Tables of times and ratios, in Markdown.

use crate::Race;
use crate::bounds::CYCLE_PER_BYTE;

/// Races that share a table: one column each.
#[derive(Default)]
pub struct Suite {
    pub name: &'static str,
    pub races: Vec<Race>,
    pub targets: Vec<Target>,
    /// The least geometric mean of the ratios that have a goal.
    pub mean_goal: Option<f64>,
}

/// Our speed as a multiple of the fastest of some peers.
pub struct Target {
    pub ours: &'static str,
    /// A name for the peers, and their entrants.
    pub against: (&'static str, &'static [&'static str]),
    pub goals: Goals,
}

/// The label of a race, or `"*"` for all, and the least ratio with 512-bit VAES and without.
pub type Goals = &'static [(&'static str, f64, f64)];

impl Suite {
    /// Prints the table of races that have run.
    pub fn report(&self) {
        let times = Times(self.races.iter().map(Race::times).collect());
        let mut table = Table { races: self.races.len(), rows: Vec::new() };
        table.add("ns per message", |race| Some(self.races[race].label.clone()));

        let names = times.names();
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
                let ratio = times.ratio(race, target)?;
                Some(match target.goal(&self.races[race]) {
                    Some(goal) if ratio < goal => format!("**{}** (misses {goal})", rounded(ratio)),
                    Some(goal) => format!("**{}** (goal {goal})", rounded(ratio)),
                    None => format!("**{}**", rounded(ratio)),
                })
            });
        }
        println!("\n### {}\n", self.name);
        table.print();

        if let (Some(goal), [target]) = (self.mean_goal, &self.targets[..]) {
            let with_goal =
                (0..self.races.len()).filter(|&race| target.goal(&self.races[race]).is_some());
            let logs: Vec<_> =
                with_goal.filter_map(|race| times.ratio(race, target)).map(f64::ln).collect();
            let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
            println!("\nGeometric mean of those with a goal: **{}** (goal {goal})", rounded(mean));
        }
    }
}

impl Target {
    fn goal(&self, race: &Race) -> Option<f64> {
        let &(_, wide, narrow) =
            self.goals.iter().find(|goal| ["*", &race.label].contains(&goal.0))?;
        Some(if aes_round::backend_name() == "vaes512" { wide } else { narrow })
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

    fn ratio(&self, race: usize, target: &Target) -> Option<f64> {
        let peers = target.against.1.iter().filter_map(|peer| self.of(race, peer));
        Some(peers.reduce(f64::min)? / self.of(race, target.ours)?)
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
