//! What the command-line examples share: arguments, one-line errors, and files that name themselves.
#![allow(dead_code, reason = "each example uses a part")]

mod conflicts;
pub(crate) mod input;
pub(crate) mod named;
pub(crate) mod output;
mod pending;
mod standard;
mod steady;
#[cfg(target_os = "linux")]
mod unnamed;

use anyhow::{Context, Result};
use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

/// Runs `command` on the arguments, and prints a failure as one line.
pub(crate) fn run<A: clap::Parser>(command: fn(A) -> Result<()>) -> ExitCode {
    let outcome = match A::try_parse() {
        Ok(arguments) => command(arguments),
        Err(help) if !help.use_stderr() => say(help.to_string().trim_end()),
        Err(usage) => usage.exit(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // If standard error fails too, only the status is left to tell.
    let _ = writeln!(stderr(), "{}: {error:#}", env!("CARGO_CRATE_NAME"));
    ExitCode::FAILURE
}

/// Prints a line. Unlike `println!`, it does not panic if standard output is full or closed.
pub(crate) fn say(line: impl std::fmt::Display) -> Result<()> {
    let line = format!("{line}\n");
    let written = standard::as_file(stdout()).and_then(|mut out| out.write_all(line.as_bytes()));
    written.context("standard output")
}
