//! The same races under `criterion`, for its statistics and saved baselines.

use benches::{Arena, suites};
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use std::time::Instant;

fn races(criterion: &mut Criterion) {
    let mut arena = Arena::default();
    for suite in suites::all() {
        let mut group = criterion.benchmark_group(suite.name);
        for race in suite.races {
            for mut entrant in race.entrants {
                group.throughput(Throughput::Bytes((race.bytes as f64 * entrant.messages) as u64));
                group.bench_function(BenchmarkId::new(&entrant.name, &race.label), |bencher| {
                    bencher.iter_custom(|calls| {
                        entrant.prepare(&mut arena);
                        let start = Instant::now();
                        (entrant.repeat)(&mut arena, calls);
                        start.elapsed()
                    });
                });
            }
        }
        group.finish();
    }
}

criterion_group!(benches, races);
criterion_main!(benches);
