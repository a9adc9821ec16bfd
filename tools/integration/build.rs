//! Makes a function of each of the manual's recipes for files.

use std::fmt::Write;
use std::{env, fs};

const PAGE: &str = "../../crates/rocca/recipes.md";

fn main() {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE).unwrap();
    let files = page.split("\n## ").find(|section| section.starts_with("Files")).unwrap();
    let mut list = String::from("[");
    for recipe in files.split("\n### ").skip(1) {
        let (title, code) = (recipe.lines().next().unwrap(), recipe.split("```").nth(1).unwrap());
        let code = code.trim_start_matches("rust").replace("\n# ", "\n");
        let call = if code.contains("fn main") { "main()" } else { "" };
        write!(list, "({title:?}, || (|| {{ {code} {call} }})().unwrap()),").unwrap();
    }
    fs::write(env::var("OUT_DIR").unwrap() + "/recipes.rs", list + "]").unwrap();
}
