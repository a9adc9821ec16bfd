//! Finds cliffs: sizes at which a call is slower than its neighbours give reason for.

mod curves;

use crate::{Arena, Race};

/// A job may take this many times as long as a larger one.
const MOST_OVER_LARGER: f64 = 1.35;
/// Twice the size may take this many times as long.
const MOST_FOR_DOUBLE: f64 = 3.0;

/// One call at every size. Each entrant of the race is a size.
pub struct Curve {
    pub race: Race,
    /// Each size in the unit of the call, and the bytes that it works on.
    sizes: Vec<(usize, usize)>,
}

impl Curve {
    /// `job` makes the call for a size. One unit of size is so many `bytes`.
    fn new<T, F: FnMut(&mut [u8]) -> T + 'static>(
        name: impl Into<String>,
        bytes: usize,
        sizes: impl IntoIterator<Item = usize>,
        job: impl Fn(usize) -> F,
    ) -> Self {
        let mut curve = Self { race: Race::new(name, bytes), sizes: vec![] };
        for size in sizes {
            curve.race.add(&size.to_string(), job(size));
            curve.sizes.push((size, size * bytes));
        }
        curve
    }

    fn nanos(&self) -> Vec<f64> {
        self.race.times().into_iter().map(|(_, nanos)| nanos).collect()
    }

    /// The broken rules, each with its ratio. `copy` shows where the data leaves a cache.
    fn findings(&self, copy: &Self) -> Vec<(f64, String)> {
        let (nanos, copy_nanos, mut found) = (self.nanos(), copy.nanos(), vec![]);
        let copying = |bytes: usize| {
            let at = copy.sizes.partition_point(|size| size.1 < bytes).min(copy.sizes.len() - 1);
            copy_nanos[at] * bytes as f64 / copy.sizes[at].1 as f64
        };
        for (i, &(size, bytes)) in self.sizes.iter().enumerate() {
            let quickest = (i..nanos.len()).min_by(|&a, &b| nanos[a].total_cmp(&nanos[b])).unwrap();
            let (ratio, larger) = (nanos[i] / nanos[quickest], self.sizes[quickest].0);
            if ratio > MOST_OVER_LARGER {
                found.push((ratio, format!("{size} takes {ratio:.2} times as long as {larger}")));
            }
            if let Some(double) = self.sizes.iter().position(|it| size > 0 && it.0 == 2 * size) {
                let ratio = nanos[double] / nanos[i];
                // What a plain copy loses at this step is the cache's doing.
                let for_cache = (copying(2 * bytes) - 2.0 * copying(bytes)).max(0.0);
                if nanos[double] - for_cache > MOST_FOR_DOUBLE * nanos[i] {
                    found.push((
                        ratio,
                        format!("{} takes {ratio:.2} times as long as {size}", 2 * size),
                    ));
                }
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found
    }
}

/// Prints the worst findings of each curve whose name is `wanted`, and returns how many curves have any.
pub fn run(wanted: impl Fn(&str) -> bool, prints_times: bool) -> usize {
    let (arena, mut copy, mut curves) = (&mut Arena::default(), curves::copy(), curves::all());
    curves.retain(|curve| wanted(&curve.race.label));
    // A neighbour can hold the core for seconds, so the turns are spread over the whole run.
    for round in 0..4 {
        curves.iter_mut().chain([&mut copy]).for_each(|curve| curve.race.run(arena, round));
    }
    // What looks like a cliff may be noise, and gets more turns.
    for round in 0..8 {
        let suspects = curves.iter_mut().filter(|curve| !curve.findings(&copy).is_empty());
        suspects.for_each(|curve| curve.race.run(arena, round));
    }
    println!("| Call | Sizes | Cliffs | The worst |\n|---|--:|--:|---|");
    for curve in &curves {
        let found = curve.findings(&copy);
        let worst: Vec<_> = found.iter().take(3).map(|(_, text)| text.as_str()).collect();
        println!(
            "| {} | {} | {} | {} |",
            curve.race.label,
            curve.sizes.len(),
            found.len(),
            worst.join("; ")
        );
        if prints_times {
            curve.race.times().iter().for_each(|(size, nanos)| eprint!("{size}: {nanos:.0} ns, "));
        }
    }
    curves.iter().filter(|curve| !curve.findings(&copy).is_empty()).count()
}
