//! Rewrites `vectors/generated` from the reference models. An argument picks names by prefix.

use harness::{Algorithm, Case, catalogue};
use std::{fs, io};

fn main() -> io::Result<()> {
    write(catalogue::all(), Algorithm::generate)?;
    // With the key before them, these messages meet each case of BLAKE-512's padding.
    write(vec![catalogue::sphincs256()], |it| {
        [0, 47, 79, 80, 96].map(|len| it.random_case([len, 0], len as u64)).into()
    })?;
    write(catalogue::sphincs(), |set| vec![set.random_case([33, 0], 0)])
}

fn write(algorithms: Vec<Algorithm>, cases: fn(&Algorithm) -> Vec<Case>) -> io::Result<()> {
    let prefix = std::env::args().nth(1).unwrap_or_default();
    for algorithm in algorithms.iter().filter(|algorithm| algorithm.name.starts_with(&prefix)) {
        let path = algorithm.generated_path();
        fs::create_dir_all(path.parent().expect("a folder"))?;
        fs::write(&path, Case::format_all("the reference model", &cases(algorithm)))?;
        println!("{}", algorithm.name);
    }
    Ok(())
}
