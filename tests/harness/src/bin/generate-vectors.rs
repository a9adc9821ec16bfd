//! Rewrites `vectors/generated` from the reference models.

use harness::{Case, catalogue};
use std::{fs, io};

fn main() -> io::Result<()> {
    for algorithm in catalogue::all() {
        let path = algorithm.generated_path();
        fs::create_dir_all(path.parent().expect("a folder"))?;
        fs::write(&path, Case::format_all("the reference model", &algorithm.generate()))?;
        println!("{}", algorithm.name);
    }
    Ok(())
}
