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
    /// The label of a race, and the least ratio with 512-bit VAES and without.
    pub goals: &'static [(&'static str, f64, f64)],
}

impl Suite {
    /// Prints the table of races that have run.
    pub fn report(&self) {
        let times: Vec<_> = self.races.iter().map(Race::times).collect();
        let time =
            |column: usize, name: &str| Some(times[column].iter().find(|row| row.0 == name)?.1);
        let row = |title: &str, cell: &dyn Fn(usize) -> Option<String>| {
            let cells: Vec<_> = (0..times.len()).map(|c| cell(c).unwrap_or_default()).collect();
            if cells.iter().any(|cell| !cell.is_empty()) {
                println!("| {title} | {} |", cells.join(" | "));
            }
        };

        println!("\n### {}\n", self.name);
        row("ns per message", &|column| Some(self.races[column].label.clone()));
        println!("|---|{}", "--:|".repeat(times.len()));
        let mut listed = Vec::new();
        for (name, _) in times.iter().flatten() {
            if !listed.contains(&name) {
                listed.push(name);
                if !name.contains("cycle") {
                    row(name, &|column| time(column, name).map(rounded));
                }
            }
        }
        for name in listed.iter().filter(|name| **name != CYCLE_PER_BYTE) {
            row(
                &format!("{}, in cycles per byte", name.trim_end_matches("'s cycles")),
                &|column| Some(rounded(time(column, name)? / time(column, CYCLE_PER_BYTE)?)),
            );
        }
        let wide = aes_round::backend_name() == "vaes512";
        for Target { ours, against: (title, peers), goals } in &self.targets {
            row(&format!("**{ours} against {title}**"), &|column| {
                let best = peers.iter().filter_map(|peer| time(column, peer)).reduce(f64::min)?;
                let ratio = best / time(column, ours)?;
                let goal = goals.iter().find(|goal| goal.0 == self.races[column].label);
                Some(match goal.map(|goal| if wide { goal.1 } else { goal.2 }) {
                    Some(goal) if ratio < goal => format!("**{}** (misses {goal})", rounded(ratio)),
                    Some(goal) => format!("**{}** (goal {goal})", rounded(ratio)),
                    None => format!("**{}**", rounded(ratio)),
                })
            });
            if let Some(goal) = self.mean_goal {
                let has_goal =
                    |&column: &usize| goals.iter().any(|goal| goal.0 == self.races[column].label);
                let ratios = (0..times.len())
                    .filter(has_goal)
                    .filter_map(|c| Some(time(c, peers[0])? / time(c, ours)?));
                let mean = (ratios.map(f64::ln).sum::<f64>() / goals.len() as f64).exp();
                println!(
                    "\nGeometric mean of those with a goal: **{}** (goal {goal})",
                    rounded(mean)
                );
            }
        }
    }
}

/// At least three significant digits.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).max(0.0) as usize)
}
