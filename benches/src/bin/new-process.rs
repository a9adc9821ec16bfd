//! Times the calls on files with each size in a process of its own. After a larger job, the allocator would
//! keep memory that it otherwise returns to the system, and hide the page faults.

use benches::whole_files::{FILE_CALLS, input_of};
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

const KIB: usize = 1024;

/// The best time of each call, in microseconds. They take turns, and their inputs are made before.
fn time(len: usize) -> [f64; 4] {
    let (inputs, mut output) =
        ([false, true].map(|opens| input_of(opens, len)), vec![1; 2 * len + KIB]);
    let (start, calls, mut best) = (Instant::now(), (256 * KIB / len).clamp(3, 100), [f64::MAX; 4]);
    while start.elapsed().as_millis() < 400 {
        for ((_, opens, call), best) in FILE_CALLS.iter().zip(&mut best) {
            let turn = Instant::now();
            (0..calls)
                .for_each(|_| call(black_box(inputs[usize::from(*opens)]), black_box(&mut output)));
            *best = best.min(turn.elapsed().as_secs_f64() * 1e6 / calls as f64);
        }
    }
    best
}

fn main() -> std::io::Result<()> {
    if let Some(len) = std::env::args().nth(1) {
        let len = len.parse().map_err(std::io::Error::other)?;
        let [open, part, encrypt, decrypt] = time(len);
        let least = open / encrypt.max(decrypt);
        println!("| {len} | {open:.2} | {part:.2} | {encrypt:.2} | {decrypt:.2} | {least:.2} |");
        return Ok(());
    }
    println!(
        "\n## Files in a new process\n\nMicroseconds from a slice to a slice. The last column is the slower of"
    );
    println!("`encrypt` and `decrypt`, as a share of the speed of `Opener::open`.\n");
    println!(
        "| Bytes | {} | Share |\n|--:|--:|--:|--:|--:|--:|",
        FILE_CALLS.map(|call| call.0).join(" | ")
    );
    let lens = [1, 4, 16, 48, 64, 128, 192, 256, 512, 1024, 1536, 4096, 65536].map(|len| len * KIB);
    for len in
        [100, 16383, 300_000].into_iter().chain(lens).collect::<std::collections::BTreeSet<_>>()
    {
        let status = Command::new(std::env::current_exe()?).arg(len.to_string()).status()?;
        assert!(status.success());
    }
    Ok(())
}
