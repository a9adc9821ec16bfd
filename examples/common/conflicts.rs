//! Arguments that would make a program read nothing, or read what it writes.

use super::input::Input;
use anyhow::{Result, ensure};
use same_file::Handle;

/// Checks open inputs against each other, and against standard output if the program `prints`.
pub(super) fn refuse(inputs: &[Input], prints: bool) -> Result<()> {
    let (stdin, stdout) = (Handle::stdin().ok(), Handle::stdout().ok().filter(|_| prints));
    let handle = |input: &Input| input.inner.file.try_clone().and_then(Handle::from_file).ok();
    for (i, input) in inputs.iter().enumerate() {
        let (name, file) = (&input.name, handle(input));
        let is = |other: &Option<Handle>| file.is_some() && file == *other;
        let is_regular = input.inner.len().is_some();
        ensure!(!(is_regular && is(&stdout)), "{name}: this input is also the output");
        // A pipe gives its bytes once, under whatever name it is opened.
        let is_repeated = !is_regular && inputs[..i].iter().any(|other| is(&handle(other)));
        ensure!(
            !is_repeated,
            "{} is named twice",
            if is(&stdin) { "standard input" } else { name }
        );
    }
    Ok(())
}
