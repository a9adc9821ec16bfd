//! Usage: api RUSTDOC_JSON. Prints each public item, with the auto traits of each type.

use regex::{Captures, Regex};

fn main() -> public_api::Result<()> {
    let json = std::env::args().nth(1).expect("the path of rustdoc's JSON");
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let api = api.to_string();
    let modules: Vec<_> = api.lines().filter_map(|line| line.strip_prefix("pub mod ")).collect();

    // Rustdoc names a type by the module that defines it. Users never see a private one.
    let path = Regex::new(r"\b((\w+)(?:::[a-z_]\w*)+)::([A-Z])").unwrap();
    let public = |path: &Captures<'_>| {
        let is_public = modules.contains(&&path[1]) || ["core", "alloc", "std"].contains(&&path[2]);
        format!("{}::{}", &path[if is_public { 1 } else { 2 }], &path[3])
    };
    let mut lines: Vec<_> = api.lines().map(|line| path.replace_all(line, public)).collect();
    lines.sort();
    lines.dedup();
    println!("{}", lines.join("\n"));
    Ok(())
}
