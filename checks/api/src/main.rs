//! Usage: api RUSTDOC_JSON. Prints each public item, with the auto traits of each type.

fn main() -> public_api::Result<()> {
    let json = std::env::args().nth(1).expect("the path of rustdoc's JSON");
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
