//! One test case, and the JSON files that hold them.

use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;

/// Named byte strings: an algorithm's inputs, and the outputs expected for them.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Case(BTreeMap<String, Vec<u8>>);

impl Case {
    /// Adds or replaces a field.
    pub fn set(&mut self, field: &str, value: impl Into<Vec<u8>>) {
        self.0.insert(field.into(), value.into());
    }

    /// A field that may be absent.
    pub fn get(&self, field: &str) -> Option<&[u8]> {
        self.0.get(field).map(Vec::as_slice)
    }

    /// A field of fixed length.
    pub fn array<T: for<'a> TryFrom<&'a [u8]>>(&self, field: &str) -> T {
        T::try_from(&self[field]).unwrap_or_else(|_| panic!("{field} has the wrong length"))
    }

    /// Reads a vector file. A string is hex, and a number becomes 8 little-endian bytes.
    pub fn parse_all(text: &str) -> Vec<Self> {
        let file: Value = serde_json::from_str(text).expect("JSON");
        let field = |(name, value): (&String, &Value)| {
            let bytes = match value.as_u64() {
                Some(number) => number.to_le_bytes().to_vec(),
                None => hex::decode(value.as_str().expect("a string")).expect("hex"),
            };
            (name.clone(), bytes)
        };
        let case =
            |case: &Value| Self(case.as_object().expect("a case").iter().map(field).collect());
        file["cases"].as_array().expect("cases").iter().map(case).collect()
    }

    /// Writes a vector file.
    pub fn format_all(source: &str, cases: &[Self]) -> String {
        let cases: Vec<_> = cases.iter().map(Self::in_hex).collect();
        format!("{:#}\n", json!({ "source": source, "cases": cases }))
    }

    fn in_hex(&self) -> BTreeMap<&String, String> {
        self.0.iter().map(|(name, bytes)| (name, hex::encode(bytes))).collect()
    }
}

impl Index<&str> for Case {
    type Output = [u8];

    fn index(&self, field: &str) -> &[u8] {
        self.get(field).unwrap_or_else(|| panic!("no field {field}"))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_hex().fmt(f)
    }
}
